import { ActionForm } from "@/components/admin/action-form";
import { Badge } from "@/components/ui/badge";
import { Definition, DefinitionList } from "@/components/ui/definition-list";
import { Disclosure } from "@/components/ui/disclosure";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { ProviderView } from "@/lib/site/views/admin/providers";
import { saveProviderAction, testProviderAction } from "./actions";
import { LiveModels } from "./live-models";

type Props = { provider: ProviderView };

const SOURCES = { environment: "from the environment", stored: "from this page", default: "the default" };

function keyInWords({ locked, hasKey, keyRequired, source }: ProviderView): string {
  if (locked) return "Stored under another secret, so it cannot be read. Enter it again.";
  if (hasKey) return `Set, ${SOURCES[source]}`;
  return keyRequired ? "None" : "None, and it may need none";
}

function InForce({ provider }: Props) {
  const { id, address, source, limits } = provider;
  return (
    <div className="min-w-0 space-y-3">
      <DefinitionList>
        <Definition term="Address">{address ? `${address}, ${SOURCES[source]}` : "None"}</Definition>
        <Definition term="Key">{keyInWords(provider)}</Definition>
        {limits.map(({ key, label, inForce, stored, setBy }) => (
          <Definition key={key} term={label}>
            {`${inForce?.toLocaleString("en") ?? "No limit"}, ${setBy ? `from ${setBy}` : SOURCES[stored ? "stored" : "default"]}`}
          </Definition>
        ))}
      </DefinitionList>
      <div className="flex flex-wrap gap-2 *:has-[[role]]:w-full">
        <ActionForm
          action={testProviderAction}
          values={{ provider: id }}
          submit="Test"
          pendingLabel="Testing…"
          variant="secondary"
          size="sm"
        />
        {provider.role === "model" && <LiveModels provider={id} />}
      </div>
    </div>
  );
}

function AccountForm({ provider: { id, source, stored, limits, variables, defaultAddress } }: Props) {
  const [keyVariable, addressVariable] = variables;
  return (
    <ActionForm action={saveProviderAction} values={{ provider: id }} submit="Save" pendingLabel="Saving…" reset>
      {source === "environment" && <Notice>The environment's address and key are used before any saved here.</Notice>}
      <Field label="Address" hint={`Or set ${addressVariable}. A new address needs the key again.`}>
        <Input name="address" type="url" defaultValue={stored.address} placeholder={defaultAddress ?? "https://…/v1"} />
      </Field>
      <Field label="Key" hint={`Or set ${keyVariable}. It is stored encrypted, and never shown again.`}>
        <Input
          name="key"
          type="password"
          autoComplete="new-password"
          placeholder={stored.hasKey ? "Blank keeps the stored key" : ""}
        />
      </Field>
      {stored.hasKey && <Checkbox name="removeKey" label="Remove the stored key" />}
      <div className="grid gap-3 sm:grid-cols-3">
        {limits.map(({ key, label, stored: value }) => (
          <Field key={key} label={label}>
            <Input name={key} type="number" min={1} defaultValue={value ?? ""} />
          </Field>
        ))}
      </div>
    </ActionForm>
  );
}

export function ProviderRow({ provider }: Props) {
  const summary = (
    <span className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <span className="text-ink">{provider.label}</span>
      <code className="mr-auto text-xs font-normal">{provider.id}</code>
      {provider.locked && <Badge tone="bad">Key unreadable</Badge>}
      {provider.ready && <Badge tone="good">{`Set up ${SOURCES[provider.source]}`}</Badge>}
    </span>
  );
  return (
    <li aria-label={provider.label} className="px-3 py-2">
      <Disclosure summary={summary} open={provider.locked}>
        <div className="grid gap-x-10 gap-y-5 pt-1 pb-3 sm:px-5 lg:grid-cols-2">
          <AccountForm provider={provider} />
          <InForce provider={provider} />
        </div>
      </Disclosure>
    </li>
  );
}
