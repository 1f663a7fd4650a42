/**
 * An entry of a PostgreSQL index holds about 2,700 bytes, and a path can be longer. So there an index has only the start
 * of such a text, and a query must name that start for the index to be used.
 */
import { type RawBuilder, type SqlBool, sql } from 'kysely';
import type { Database } from './database';

/** It is part of the schema. */
const INDEXED_CHARACTERS = sql.lit(400);

type Text = string | RawBuilder<unknown>;

/** A list of expressions that compares and sorts as `text` does. A string is the name of a column. */
export function sortKey({ dialect }: Database, text: Text): RawBuilder<unknown> {
  const whole = typeof text === 'string' ? sql.ref(text) : text;
  return dialect === 'sqlite' ? whole : sql`left(${whole}, ${INDEXED_CHARACTERS}), ${whole}`;
}

/** `other` is a value, or an expression. */
export function compareText(database: Database, column: string, operator: '=' | '>' | '>=', other: Text) {
  const right = sortKey(database, sql`${other}`);
  return sql<SqlBool>`(${sortKey(database, column)}) ${sql.raw(operator)} (${right})`;
}

/** What stands for `column` in a unique index. */
export function uniqueKey({ dialect }: Database, column: string): RawBuilder<unknown> {
  const whole = sql.ref(column);
  return dialect === 'sqlite' ? whole : sql`left(${whole}, ${INDEXED_CHARACTERS}), md5(${whole})`;
}
