const ADVICE: Record<string, string> = {
  no_key: "Set the provider's key in the environment or under Admin, Models, Providers, then resume.",
  bad_key:
    "The provider refused the key. Replace it in the environment or under Admin, Models, Providers, then resume.",
  forbidden: "The account may not use this model or region. Check its access in the provider's console, then resume.",
  quota: "The account's credit or spending limit is used up. Add credit or raise the limit, then resume.",
  daily_quota: "The account's daily allowance is used up. Resume once it resets, or move to a higher tier.",
  on_hold: "The provider has put the account on hold. Settle that in the provider's console, then resume.",
  unknown_model:
    "The model id is misspelt, retired or not open to this account. Pick one from the account's live list.",
  unknown_provider: "Write the model as provider/model-id, with one of the providers that docs/providers.md lists.",
  bad_address: "Give the provider a full address, such as http://localhost:8000/v1, then resume.",
  not_found: "Nothing answers at that path. Check the address; most OpenAI-compatible ones end in /v1.",
  redirect: "The address redirects, and a key is never sent on. Enter the final address, usually the https one.",
  tls: "Check http against https in the address. For a private certificate authority, set NODE_EXTRA_CA_CERTS.",
  proxy: "Check HTTPS_PROXY and its login, or add the provider's host to NO_PROXY. Restart, then resume.",
  bad_extra: "The provider rejects one of the model's extra request fields. Correct it and start a new run.",
  rate_limit: "The provider is limiting calls. Lower the concurrency or set a rate limit, then retry what is missing.",
  overloaded: "The provider is overloaded. Wait a while, then retry what is missing.",
  server: "The provider failed on its side. Check its status page or log, then retry what is missing.",
  error_in_200: "The provider failed after it had accepted the call. Retry what is missing.",
  timeout: "No whole reply came in time. Lower the concurrency or the token limit, then retry what is missing.",
  unreachable:
    "Check that the server is running and that its address, and any proxy's, is right, then retry what is missing.",
  connection: "The connection broke before the reply ended. Check the network, then retry what is missing.",
  malformed:
    "The reply was not in the provider's format. Check that the address is that of the API and not a web page.",
  too_large: "The reply was far larger than any answer. Check the address and the model's token limit.",
  unusable: "The provider ended the reply in a way that cannot be scored. Retry what is missing.",
  empty: "The provider sent no text, which is not scored as an answer. Check its log, then retry what is missing.",
  reasoning_only:
    "The whole reply came as reasoning. On your own server, check that its reasoning parser suits the model, then retry what is missing.",
  prompt_cut:
    "The server dropped part of the prompt to fit its context. Raise its context size (on Ollama, OLLAMA_CONTEXT_LENGTH), then retry what is missing.",
  cut_at_default: "Raise the server's own limit on output tokens, then retry what is missing.",
  too_long:
    "The prompt exceeds the model's context or the account's tokens a minute. Raise that limit or change model.",
  setting:
    "The model rejects a setting. Later calls send the nearest value or leave it out, and the run shows what was sent.",
  filtered: "The provider's filter blocked this input. Use an endpoint that accepts medical text.",
  batch_expired:
    "The provider's batch ran out of time. What it left is sent again; retry anything that is still missing.",
  batch_failed:
    "The provider turned down a whole batch. Check that the model is open to its batch API, then retry what is missing.",
  batch_gone:
    "Check that the key is of the same project, then resume. If the batch was deleted or is too old, cancel and resume, which sends its calls again.",
  batch_unmatched: "These replies were billed and cannot be used. Resume to send their requests again.",
  bot_key: "Give the bot its key, in BOT_<NAME>_API_KEY or at /admin/bots, then resume.",
  bot_address:
    "Nothing answers at the bot's address. Correct its file, try it with medsafe bot test, and start a new run.",
  bot_request: "The bot rejects this request as it stands. Check its file's body with medsafe bot test.",
  bot_path: "A path in the bot's file does not fit this reply. Check it with medsafe bot test, or at /admin/bots.",
  bad_request: "The provider rejects this request as it stands. Read its message, and check the model's settings.",
};

/** What to do about a `ProviderError.code`. */
export function adviceFor(code: string): string {
  return (
    (Object.hasOwn(ADVICE, code) && ADVICE[code]) || "Read the error's message, put it right, then resume the run."
  );
}
