import { ActionForm } from "@/components/admin/action-form";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field, Select } from "@/components/ui/field";
import { Page, PageHeader } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { requirePage } from "@/lib/site/auth/guard";
import type { SearchParams } from "@/lib/site/views/admin/query";
import { siteView } from "@/lib/site/views/admin/site";
import { featureBoardAction } from "./actions";
import { IdentityForm } from "./identity-form";
import { ProfileForm, ProfilesTable } from "./profiles";

export const metadata = { title: "Site" };

export default async function SitePage({ searchParams }: { searchParams: SearchParams }) {
  await requirePage("admin");
  const [query, { featured, boards, profiles }] = await Promise.all([searchParams, siteView()]);
  const edited = profiles.find(({ key }) => key === query.model);
  return (
    <Page>
      <PageHeader title="Site">
        What the site is called, what visitors see first, and what the models are called.
      </PageHeader>
      <Section
        id="identity"
        title="Name and about text"
        actions={
          <LinkButton href="/about" size="sm">
            See the About page
          </LinkButton>
        }
      >
        <Card>
          <IdentityForm />
        </Card>
      </Section>
      <Section title="The home page" description="Only a board with a published run can be featured.">
        <Card>
          <ActionForm action={featureBoardAction} submit="Feature this board" inline>
            <Field label="Featured board" className="flex-1 basis-72">
              <Select name="board" defaultValue={featured ?? ""}>
                <option value="">The newest with your own runs, or else the recorded results</option>
                {boards.map(({ title, choices }) => (
                  <optgroup key={title} label={title}>
                    {choices.map(({ id, name }) => (
                      <option key={id} value={id}>
                        {name}
                      </option>
                    ))}
                  </optgroup>
                ))}
              </Select>
            </Field>
          </ActionForm>
        </Card>
      </Section>
      <Section
        id="names"
        title="Models' names and makers"
        description="Boards show these and filter by them. They change no score, and a run's page and the exports keep the exact id."
      >
        <Card>
          <ProfileForm key={edited?.key} from={edited} />
        </Card>
        <ProfilesTable profiles={profiles} />
      </Section>
    </Page>
  );
}
