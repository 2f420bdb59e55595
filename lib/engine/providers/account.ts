import { LRUCache } from "lru-cache";
import { type Provider, providerById } from "./catalogue";
import { type Endpoint, ProviderError } from "./contract";
import { type Fetch, keepAliveFetch } from "./transport";

/** An endpoint that has been checked, with the only `fetch` that holds its key. */
export interface Account {
  provider: Provider;
  baseUrl: string;
  apiKey: string | null;
  fetch: Fetch;
}

/** What an error message needs of an account: whose it is, and the key to keep out. */
export type Service = Omit<Account, "fetch">;

const accounts = new LRUCache<string, Account>({ max: 200 });

/** A `bulk` account is for a batch API, whose bodies are files. */
export function accountFor(endpoint: Endpoint, { bulk = false } = {}): Account {
  const id = `${endpoint.provider}\n${endpoint.baseUrl}\n${endpoint.apiKey ?? ""}\n${bulk}`;
  const known = accounts.get(id);
  if (known) return known;
  const account = openAccount(endpoint, bulk);
  accounts.set(id, account);
  return account;
}

/** Makes one SDK client for each account, on first use. */
export function clientCache<Client>(create: (account: Account) => Promise<Client>) {
  const clients = new WeakMap<Account, Promise<Client>>();
  return (account: Account): Promise<Client> => {
    const client = clients.get(account) ?? create(account);
    clients.set(account, client);
    return client;
  };
}

/** SDKs get this in place of the key, so none looks for another in the environment. `Account.fetch` adds the real one. */
export const PLACEHOLDER_KEY = "added-by-the-transport";

function openAccount(endpoint: Endpoint, bulk: boolean): Account {
  const provider = providerById(endpoint.provider);
  if (!provider) throw new ProviderError("account", "unknown_provider", `There is no provider "${endpoint.provider}".`);
  const apiKey = endpoint.apiKey?.trim() || null;
  if (provider.keyRequired && !apiKey) {
    const message = `${provider.label} has no key. Set ${provider.keyVariables[0]} or add one under Admin, Models, Providers.`;
    throw new ProviderError("account", "no_key", message);
  }
  if (apiKey && /[^\x20-\x7e]/.test(apiKey)) {
    const message = `The ${provider.label} key holds a line break or a character outside ASCII. Paste it again.`;
    throw new ProviderError("account", "bad_key", message);
  }
  const url = readAddress(provider, endpoint.baseUrl);
  const path = url.pathname.replace(/\/+$/, "");
  // Azure's portal shows the bare resource address; its OpenAI-compatible API sits below that.
  const baseUrl = url.origin + (provider.id === "azure" && path === "" ? "/openai/v1" : path);
  const credential = provider.keyHeader === "authorization" ? `Bearer ${apiKey}` : apiKey;
  const keyHeaders = apiKey && credential ? { [provider.keyHeader]: credential } : {};
  return { provider, baseUrl, apiKey, fetch: keepAliveFetch(url.origin, keyHeaders, bulk) };
}

function readAddress(provider: Provider, address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search) return url;
  throw new ProviderError(
    "account",
    "bad_address",
    `The address of ${provider.label} must start with http:// or https:// and hold no login or query. Check ${provider.baseUrlVariable}.`,
  );
}
