import pg from "pg";

export const quoted = (name: string) => `public.${pg.escapeIdentifier(name)}`;

/** Their rows describe processes that are alive now, or their caches, and mean nothing elsewhere or later. */
export const TRANSIENT_TABLES = ["Worker", "Share", "Gate", "SentCall", "PublicVersion"];

/** Values travel as Postgres's own text, which these settings make exact and alike on every server. */
export const EXACT_TEXT = `
  SET LOCAL extra_float_digits = 3; SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL IntervalStyle = 'postgres';
  SET LOCAL TimeZone = 'UTC'; SET LOCAL bytea_output = 'hex'; SET LOCAL search_path = public;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

export interface Column {
  name: string;
  type: string;
  /** It refers to a row of a transient table. */
  transient: boolean;
}

/** Every table of the public schema but the list of migrations and those of extensions, with its stored columns. */
export async function tablesOf(client: pg.ClientBase): Promise<Map<string, Column[]>> {
  const { rows } = await client.query<{ table: string; columns: Column[] }>(
    `SELECT c.relname AS table, json_agg(json_build_object(
         'name', a.attname, 'type', format_type(a.atttypid, a.atttypmod),
         'transient', EXISTS (SELECT FROM pg_constraint k JOIN pg_class other ON other.oid = k.confrelid
           WHERE k.conrelid = c.oid AND a.attnum = ANY (k.conkey) AND other.relname = ANY ($1))
       ) ORDER BY a.attnum) AS columns
     FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
     WHERE c.relnamespace = 'public'::regnamespace AND c.relkind IN ('r', 'p') AND NOT c.relispartition
       AND c.relname <> '_prisma_migrations'
       AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')
     GROUP BY c.oid, c.relname ORDER BY c.relname`,
    [TRANSIENT_TABLES],
  );
  return new Map(rows.map(({ table, columns }) => [table, columns]));
}

export async function enumsOf(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    "SELECT typname AS name FROM pg_type WHERE typnamespace = 'public'::regnamespace AND typtype = 'e'",
  );
  return rows.map(({ name }) => name);
}

export async function foreignKeysOf(client: pg.ClientBase) {
  const { rows } = await client.query<{ table: string; name: string; definition: string }>(
    `SELECT c.relname AS table, k.conname AS name, pg_get_constraintdef(k.oid) AS definition
     FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid
     WHERE k.contype = 'f' AND k.conparentid = 0 AND c.relnamespace = 'public'::regnamespace`,
  );
  return rows;
}

/** The last value of each sequence that has given one. */
export async function sequencesOf(client: pg.ClientBase): Promise<Record<string, string>> {
  const { rows } = await client.query<{ name: string; value: string }>(
    `SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
     WHERE schemaname = 'public' AND last_value IS NOT NULL`,
  );
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}
