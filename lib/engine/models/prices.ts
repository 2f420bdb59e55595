import { z } from "zod";
import { hasPrice, type Price } from "@/lib/engine/providers/prices";
import { db } from "@/lib/platform/db/client";
import { FieldError } from "@/lib/platform/input-error";
import { parseInput } from "@/lib/platform/parse-input";
import type { ModelSpec } from "./models";

/** A price that the user entered. Without one, the bundled list applies. */
export async function priceOf(provider: string, modelId: string): Promise<Price | undefined> {
  return (await db().price.findUnique({ where: { provider_modelId: { provider, modelId } } })) ?? undefined;
}

const price = z.object({ input: z.number().min(0), output: z.number().min(0) });

/** Null goes back to the bundled list. Calls that already have a cost keep it. */
export async function setPrice(provider: string, modelId: string, input: Price | null): Promise<void> {
  const model = { provider, modelId };
  if (input === null) await db().price.deleteMany({ where: model });
  else {
    const rates = parseInput(price, input, "The price");
    await db().price.upsert({ where: { provider_modelId: model }, create: { ...model, ...rates }, update: rates });
  }
}

export async function requirePrices(models: ModelSpec[]): Promise<void> {
  for (const { provider, modelId } of models) {
    // We are not billed for what a file or a chatbot answers.
    if (provider === "offline" || provider === "bot") continue;
    if (hasPrice(provider, modelId) || (await priceOf(provider, modelId))) continue;
    throw new FieldError(
      "budget",
      `A budget cannot be kept, because ${provider}/${modelId} has no known price. Drop the budget, or enter the price ` +
        `under Admin, Models, Prices, or with: medsafe model price ${provider}/${modelId} --input USD --output USD`,
    );
  }
}
