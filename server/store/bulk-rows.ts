/** Reads and writes many rows at once. SQLite's driver is far quicker with one long value than with many short ones. */

import type { Selectable } from 'kysely';
import { type Expression, type RawBuilder, sql } from 'kysely';
import type { Database } from './database';
import { fromStoredText, toStoredText } from './stored-text';
import type { Queries, Tables } from './tables';

type TableName = keyof Tables;
type RowOf<Table extends TableName> = Selectable<Tables[Table]>;
type ColumnOf<Table extends TableName> = keyof RowOf<Table> & string;

const listOf = (columns: readonly string[]) => sql.join(columns.map((column) => sql.ref(column)));

/** `rest` is all that follows the table's name. No column may hold bytes. */
export async function selectRows<Table extends TableName, Column extends ColumnOf<Table>>(
  database: Database,
  table: Table,
  columns: readonly Column[],
  rest: Expression<unknown>,
  queries = database.read,
): Promise<Pick<RowOf<Table>, Column>[]> {
  type Row = Pick<RowOf<Table>, Column>;
  const select = sql<Row>`SELECT ${listOf(columns)} FROM ${sql.table(table)} ${rest}`;
  if (database.dialect === 'postgres') return (await select.execute(queries)).rows;
  const packed = sql<{
    page: Buffer;
  }>`SELECT CAST(json_group_array(json_array(${listOf(columns)})) AS BLOB) AS page FROM (${select})`;
  const page = String((await packed.execute(queries)).rows[0]?.page);
  const hasEscapes = page.includes('\\u0001');
  return JSON.parse(page).map((values: unknown[]) => {
    const row: Record<string, unknown> = {};
    columns.forEach((column, index) => {
      const value = values[index];
      row[column] = hasEscapes && typeof value === 'string' ? fromStoredText(value) : value;
    });
    return row;
  });
}

/** A SELECT that gives `rows`. There must be at least one, and all have the same columns of `table`. */
export function selectValues<Table extends TableName>(
  database: Database,
  table: Table,
  rows: readonly Partial<RowOf<Table>>[],
): RawBuilder<unknown> {
  const columns = Object.keys(rows[0] ?? {});
  if (database.dialect === 'postgres') {
    const objects = storedJsonOf(rows);
    return sql`SELECT ${listOf(columns)} FROM json_populate_recordset(CAST(NULL AS ${sql.table(table)}), ${objects})`;
  }
  const json = storedJsonOf(rows.map((row: Record<string, unknown>) => columns.map((column) => row[column])));
  const values = columns.map((column, index) => sql`value ->> ${sql.lit(index)} AS ${sql.ref(column)}`);
  // Without a WHERE, SQLite cannot parse an ON CONFLICT that follows.
  return sql`SELECT ${sql.join(values)} FROM json_each(${json}) WHERE TRUE`;
}

/** With its strings in their stored form. That differs only for characters which JSON writes as `\u` escapes. */
function storedJsonOf(rows: readonly unknown[]): string {
  const json = JSON.stringify(rows);
  if (!json.includes('\\u')) return json;
  return JSON.stringify(rows, (_, value) => (typeof value === 'string' ? toStoredText(value) : value));
}

interface Upsert<Table extends TableName> {
  /** The columns that tell rows apart. */
  key: readonly ColumnOf<Table>[];
  /** Their unique index, if it is not just those columns. */
  index?: Expression<unknown>;
  /** The columns that change in a row which is there already. */
  update: readonly ColumnOf<Table>[];
  onlyIf?: Expression<unknown>;
}

/** Inserts `rows` in their order. Of several with one key, the last counts. */
export async function upsertRows<Table extends TableName>(
  database: Database,
  transaction: Queries,
  table: Table,
  rows: readonly Partial<RowOf<Table>>[],
  { key, index = listOf(key), update, onlyIf = sql`TRUE` }: Upsert<Table>,
): Promise<void> {
  if (rows.length === 0) return;
  // PostgreSQL refuses to change a row twice in one statement.
  const distinct = new Map(rows.map((row) => [key.map((column) => row[column]).join('\0'), row]));
  const changes = update.map((column) => sql`${sql.ref(column)} = excluded.${sql.ref(column)}`);
  await sql`INSERT INTO ${sql.table(table)} (${listOf(Object.keys(rows[0] ?? {}))})
            ${selectValues(database, table, [...distinct.values()])}
            ON CONFLICT (${index}) DO UPDATE SET ${sql.join(changes)} WHERE ${onlyIf}`.execute(transaction);
}
