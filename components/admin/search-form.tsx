import Form from "next/form";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";

interface SearchFormProps {
  action: string;
  label: string;
  search: string;
  /** The status that the list is filtered by, which a search keeps. */
  status?: string;
}

export function SearchForm({ action, label, search, status }: SearchFormProps) {
  return (
    <Form action={action} className="flex min-w-0 items-end gap-2">
      <Field label={label} className="w-72">
        <Input key={search} name="q" type="search" defaultValue={search} />
      </Field>
      {status && <input type="hidden" name="status" value={status} />}
      <Button type="submit">Search</Button>
    </Form>
  );
}
