/** The paging that the activity log and the audit log share. */
import { setImmediate } from 'node:timers/promises';
import { type Expression, type SqlBool, sql } from 'kysely';
import type { Database } from './database';
import { allOf, type Condition } from './sql-fragments';

export interface LogPageQuery {
  /** What follows FROM. */
  table: Expression<unknown>;
  /** All must hold. `false` stands for a filter that is not in use. */
  conditions: readonly (Condition | false)[];
  limit: number;
  /** The id that a page of older rows starts below. */
  before?: number | undefined;
  /** Only rows above this id are looked at. */
  after?: number;
  /** All of them by default. */
  columns?: Expression<unknown>;
  /** Columns that an index begins with, and the values that nearly all matches have in them. Other rows are skipped quickly. */
  indexed?: Readonly<Record<string, string>>;
  /** A further condition, which depends on the rows of a step. */
  conditionFor?: ((step: IdRange) => Promise<Condition>) | undefined;
}

/** Without its ends. */
export interface IdRange {
  after: number;
  before: number;
}

export interface LogPage<Row> {
  rows: Row[];
  hasOlder: boolean;
}

const ROWS_PER_STEP = 1000;

export const isInRange = ({ after, before }: IdRange) => sql<SqlBool>`id > ${after} AND id < ${before}`;

/**
 * One page of a log, newest first. No index serves most filters, and SQLite works on the thread that serves the pages,
 * so this goes through the log in steps and pauses between them.
 */
export async function readLogPage<Row>(database: Database, query: LogPageQuery): Promise<LogPage<Row>> {
  const { conditions, limit } = query;
  const found: Row[] = [];
  for await (const step of stepsThrough(database, query)) {
    const rows = await selectLogRows<Row>(database, {
      ...query,
      conditions: [...conditions, isInRange(step), (await query.conditionFor?.(step)) ?? false],
      limit: limit + 1 - found.length,
    });
    found.push(...rows);
    if (found.length > limit) break;
  }
  return toLogPage(found, limit);
}

/** Newest first and in one statement, for conditions that only a few rows can meet. */
export async function selectLogRows<Row>(database: Database, query: LogPageQuery): Promise<Row[]> {
  const { table, columns = sql`*`, conditions, limit } = query;
  const select = sql<Row>`SELECT ${columns} FROM ${table} WHERE ${allOf(conditions)} ORDER BY id DESC LIMIT ${limit}`;
  return (await select.execute(database.read)).rows;
}

export function toLogPage<Row>(rows: readonly Row[], limit: number): LogPage<Row> {
  return { rows: rows.slice(0, limit), hasOlder: rows.length > limit };
}

async function* stepsThrough(database: Database, query: LogPageQuery): AsyncGenerator<IdRange> {
  const { table, indexed = {}, after = 0 } = query;
  const isIndexed = Object.entries(indexed).map(([column, value]) => sql<SqlBool>`${sql.ref(column)} = ${value}`);
  for (let before = query.before ?? Number.MAX_SAFE_INTEGER; ; await setImmediate()) {
    const select = sql<{
      id: number;
    }>`SELECT id FROM ${table} WHERE ${allOf([...isIndexed, isInRange({ after, before })])}
                                       ORDER BY id DESC LIMIT 1 OFFSET ${sql.lit(ROWS_PER_STEP)}`;
    const [next] = (await select.execute(database.read)).rows;
    yield { after: next?.id ?? after, before };
    if (!next) return;
    before = next.id + 1;
  }
}
