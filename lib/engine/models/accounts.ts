import { z } from "zod";
import { endpointFromEnv, isBuiltIn, type Provider, providerById, providers } from "@/lib/engine/providers/catalogue";
import type { Endpoint } from "@/lib/engine/providers/contract";
import { audit } from "@/lib/platform/audit";
import { db } from "@/lib/platform/db/client";
import { FieldError, InputError } from "@/lib/platform/input-error";
import { parseInput } from "@/lib/platform/parse-input";
import { numberSetting } from "@/lib/platform/settings";
import { seal, unseal } from "./sealed";

export const DEFAULT_MAX_IN_FLIGHT = 256;

/** Where a task's calls go, by provider, and whether a key went with them. */
export const addressesSchema = z.record(z.string(), z.object({ baseUrl: z.string(), keyed: z.boolean() }));
export type Addresses = z.infer<typeof addressesSchema>;

export interface Limits {
  maxInFlight: number;
  requestsPerMinute: number | undefined;
  tokensPerMinute: number | undefined;
}

export interface Account {
  source: "environment" | "stored" | "default";
  baseUrl: string | null;
  apiKey: string | null;
  /** A stored key that this process's secret cannot open. */
  locked?: boolean;
}

export function providerNamed(id: string): Provider {
  const provider = providerById(id);
  const known = providers.filter(({ role }) => role === "model").map((each) => each.id);
  if (!provider) throw new InputError(`There is no provider "${id}". Choose from: ${known.join(", ")}.`);
  return provider;
}

const binding = (provider: string, baseUrl: string | null) => `${provider} ${baseUrl}`;

/** The environment first, then the admin page. An address and a key are never mixed from the two. */
export async function accountsOf(provider: Provider): Promise<[Account, ...Account[]]> {
  const fromEnv = endpointFromEnv(provider.id, process.env);
  const row = await db().providerAccount.findUnique({ where: { provider: provider.id } });
  const stored: Account[] = [];
  if (row?.baseUrl) {
    const apiKey = row.sealedKey && unseal(row.sealedKey, binding(provider.id, row.baseUrl));
    stored.push({ source: "stored", baseUrl: row.baseUrl, apiKey, locked: Boolean(row.sealedKey) && !apiKey });
  }
  if (fromEnv.apiKey || fromEnv.baseUrl !== provider.defaultBaseUrl) {
    const usable = fromEnv.apiKey || !stored[0]?.apiKey || stored[0].baseUrl !== fromEnv.baseUrl;
    if (usable) return [{ source: "environment", ...fromEnv }, ...stored];
  }
  return [stored[0] ?? { source: "default", ...fromEnv }];
}

function checkedAddress(address: string, where: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new FieldError("address", `${where} must be a full address, such as http://127.0.0.1:8080/v1.`);
  }
  if (url.username || url.password)
    throw new FieldError("address", `${where} must not hold a password. Give it as the key.`);
  return address.replace(/\/+$/, "");
}

function noKey(provider: Provider, account: Account | undefined, baseUrl: string): InputError {
  const cause = account?.locked
    ? `The stored key for ${provider.label} was encrypted with another secret (MEDSAFE_SECRET or the home folder's).`
    : `There is no key for ${provider.label} at ${baseUrl}.`;
  const address = baseUrl === provider.defaultBaseUrl ? "" : ` with ${provider.baseUrlVariable}=${baseUrl}`;
  return new InputError(
    `${cause} Set ${provider.keyVariables[0]}${address}, or enter it under Admin, Models, Providers.`,
  );
}

/** The endpoint that a new run would use. */
export async function currentEndpoint(providerId: string): Promise<Endpoint> {
  const provider = providerNamed(providerId);
  const [account] = await accountsOf(provider);
  const { baseUrl, apiKey } = account;
  if (!baseUrl) {
    throw new InputError(
      `${provider.label} has no address. Set ${provider.baseUrlVariable}, or enter it under Admin, Models, Providers.`,
    );
  }
  if (!isBuiltIn(provider)) checkedAddress(baseUrl, provider.baseUrlVariable);
  if (account.locked || (provider.keyRequired && !apiKey)) throw noKey(provider, account, baseUrl);
  return { provider: providerId, baseUrl, apiKey };
}

export async function currentAddresses(providerIds: Iterable<string>): Promise<Addresses> {
  const addresses: Addresses = {};
  for (const id of new Set(providerIds)) {
    const { baseUrl, apiKey } = await currentEndpoint(id);
    addresses[id] = { baseUrl, keyed: apiKey !== null };
  }
  return addresses;
}

/** The endpoint that a task recorded, with a key only if this process has one for that very address. */
export async function endpointAt(providerId: string, addresses: Addresses): Promise<Endpoint> {
  const recorded = addresses[providerId];
  if (!recorded) return currentEndpoint(providerId);
  const provider = providerNamed(providerId);
  const matching = (await accountsOf(provider)).filter((account) => account.baseUrl === recorded.baseUrl);
  const apiKey = matching.find((account) => account.apiKey)?.apiKey ?? null;
  if (recorded.keyed && !apiKey) throw noKey(provider, matching[0], recorded.baseUrl);
  return { provider: providerId, baseUrl: recorded.baseUrl, apiKey };
}

/** For each model of the account. The environment wins over the admin page. */
export async function limitsOf(provider: string): Promise<Limits> {
  const row = await db().providerAccount.findUnique({ where: { provider } });
  const setting = (name: string) => numberSetting(`${provider.toUpperCase()}_${name}`);
  return {
    maxInFlight: Math.ceil(setting("MAX_IN_FLIGHT") ?? row?.maxInFlight ?? DEFAULT_MAX_IN_FLIGHT),
    requestsPerMinute: setting("REQUESTS_PER_MINUTE") ?? row?.requestsPerMinute ?? undefined,
    tokensPerMinute: setting("TOKENS_PER_MINUTE") ?? row?.tokensPerMinute ?? undefined,
  };
}

const limit = z.int32().positive().nullable().optional();

const accountChange = z.object({
  baseUrl: z.string().trim().optional(),
  /** Absent keeps the stored key, and null removes it. */
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "A key has no spaces or accents. Paste it again.")
    .nullable()
    .optional(),
  maxInFlight: limit,
  requestsPerMinute: limit,
  tokensPerMinute: limit,
});

export async function saveAccount(
  providerId: string,
  input: z.input<typeof accountChange>,
  actor: string,
): Promise<void> {
  const provider = providerNamed(providerId);
  const { baseUrl: address, apiKey, ...limits } = parseInput(accountChange, input, "The account");
  const old = await db().providerAccount.findUnique({ where: { provider: providerId } });
  const chosen = address === undefined ? old?.baseUrl : address && checkedAddress(address, "The address");
  const baseUrl = chosen || provider.defaultBaseUrl;
  if (apiKey && !baseUrl) throw new FieldError("address", `Enter the address that this ${provider.label} key is for.`);
  if (apiKey === undefined && old?.sealedKey && baseUrl !== old.baseUrl) {
    throw new FieldError(
      "key",
      "A key goes only to the address that it was entered for. Enter the key again, or remove it.",
    );
  }
  const sealedKey = apiKey === undefined ? old?.sealedKey : apiKey && seal(apiKey, binding(providerId, baseUrl));
  const data = { baseUrl, sealedKey, ...limits };
  await db().providerAccount.upsert({
    where: { provider: providerId },
    create: { provider: providerId, ...data },
    update: data,
  });
  await audit({ actor, action: "changed account", subject: providerId });
}
