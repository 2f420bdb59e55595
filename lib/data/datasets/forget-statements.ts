import { Debug as clientDebug } from "@prisma/client/runtime/client";
import { Debug as adapterDebug } from "@prisma/driver-adapter-utils";

const MESSAGES_KEPT = 100;
const logs = [clientDebug("filler"), adapterDebug("filler")];

/**
 * Prisma's client and its adapter each keep their last hundred debug messages, with every statement's values, even when
 * debugging is off. Large statements then live long enough to need full collections, which took a third of an import's
 * time. There is no setting for it, so blank messages push them out.
 */
export function forgetStatements(): void {
  for (const log of logs) {
    for (let count = 0; count < MESSAGES_KEPT; count++) log("");
  }
}
