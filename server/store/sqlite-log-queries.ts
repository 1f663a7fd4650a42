/** The SQL conditions and the paging that the activity log and the audit log share. */
import { setImmediate } from 'node:timers/promises';
import type { InValue, Row } from '@libsql/client';
import type { Database } from './database';

/** SQL for whether `column` lies below one of the paths in the JSON array `parameter`, on whole segments. */
export function sqlIsBelowAny(column: string, parameter: string): string {
  return `EXISTS (SELECT 1 FROM json_each(${parameter}) AS scope
                  WHERE scope.value = '/' OR substr(${column}, 1, length(scope.value) + 1) = scope.value || '/')`;
}

/** SQL for whether `column` is one of those paths, or lies below one. */
export function sqlIsWithinAny(column: string, parameter: string): string {
  return sqlIsBelowAny(`${column} || '/'`, parameter);
}

/** Unlike LIKE, it gives no character of the user's text a meaning. */
export function sqlStartsWith(column: string, parameter: string): string {
  return `substr(${column}, 1, length(${parameter})) = ${parameter}`;
}

/** A GLOB pattern that finds `word` anywhere in a text and in either case. LIKE ignores the case of A to Z alone. */
export function globPatternOf(word: string): string {
  const letters = [...word].map((letter) => {
    const cases = new Set([letter, letter.toLowerCase(), letter.toUpperCase()].filter((one) => [...one].length === 1));
    return cases.size > 1 || '*?['.includes(letter) ? `[${[...cases].join('')}]` : letter;
  });
  return `*${letters.join('')}*`;
}

export interface LogPageQuery {
  table: string;
  /** SQL, all of which must hold. `false` stands for a filter that is not in use. */
  conditions: readonly (string | false)[];
  /** The conditions' named parameters. */
  values: Readonly<Record<string, InValue | undefined>>;
  limit: number;
  /** The id that a page of older rows starts below. */
  before?: number | undefined;
  /** Only rows above this id are looked at. */
  after?: number;
  /** All of them by default. */
  columns?: string;
  /** Columns that an index begins with, and the values that nearly all matches have in them. Other rows are skipped quickly. */
  indexed?: Readonly<Record<string, string>>;
  /** Further parameters, for those that depend on the rows of a step. */
  valuesFor?: ((step: IdRange) => Promise<Record<string, InValue>>) | undefined;
}

/** Without its ends. */
export interface IdRange {
  after: number;
  before: number;
}

export interface LogPage {
  rows: Row[];
  hasOlder: boolean;
}

const ROWS_PER_STEP = 1000;

/**
 * One page of a log, newest first. No index serves most filters, and SQLite works on the thread that serves the pages,
 * so this goes through the log in steps and pauses between them.
 */
export async function readLogPage(database: Database, query: LogPageQuery): Promise<LogPage> {
  const { conditions, values, limit } = query;
  const found: Row[] = [];
  for await (const step of stepsThrough(database, query)) {
    const rows = await selectLogRows(database, {
      ...query,
      conditions: [...conditions, 'id > :after AND id < :before'],
      values: { ...values, ...(await query.valuesFor?.(step)), ...step },
      limit: limit + 1 - found.length,
    });
    found.push(...rows);
    if (found.length > limit) break;
  }
  return toLogPage(found, limit);
}

/** Newest first and in one statement, for conditions that only a few rows can meet. */
export async function selectLogRows(database: Database, query: LogPageQuery): Promise<Row[]> {
  const { table, columns = '*', conditions, values, limit } = query;
  const given = Object.entries({ ...values, limit });
  const { rows } = await database.execute(
    `SELECT ${columns} FROM ${table} WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY id DESC LIMIT :limit`,
    Object.fromEntries(given.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]))),
  );
  return rows;
}

export function toLogPage(rows: readonly Row[], limit: number): LogPage {
  return { rows: rows.slice(0, limit), hasOlder: rows.length > limit };
}

async function* stepsThrough(database: Database, query: LogPageQuery): AsyncGenerator<IdRange> {
  const { table, indexed = {}, after = 0 } = query;
  const where = [...Object.keys(indexed).map((column) => `${column} = ?`), 'id > ? AND id < ?'].join(' AND ');
  const sql = `SELECT id FROM ${table} WHERE ${where} ORDER BY id DESC LIMIT 1 OFFSET ${ROWS_PER_STEP}`;
  for (let before = query.before ?? Number.MAX_SAFE_INTEGER; ; await setImmediate()) {
    const [next] = (await database.execute(sql, [...Object.values(indexed), after, before])).rows;
    yield { after: Number(next?.id ?? after), before };
    if (!next) return;
    before = Number(next.id) + 1;
  }
}
