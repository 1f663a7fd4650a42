/** The search of the activity log. */
import { type Expression, type RawBuilder, sql } from 'kysely';
import type { ActivitySearchTerm } from '@/lib/model/activity/filter';
import type { Database } from './database';
import { type LogPage, type LogPageQuery, readLogPage, selectLogRows, toLogPage } from './log-queries';
import { allOf, anyOf, type Condition } from './sql-fragments';

/** The newest entries are searched again, since an intervention that is stored after one changes what it says. */
const RESCANNED_IDS = 200;

/** A page of the entries that `query` finds, to be read again and again. It remembers how far it has looked. */
export class IncrementalSearch<Row> {
  /** Newest first, and one more than a page if there are that many. */
  #found: number[] = [];
  #searchedUpTo = 0;

  constructor(
    private readonly database: Database,
    private readonly query: LogPageQuery,
  ) {}

  async read(): Promise<LogPage<Row>> {
    const { database, query } = this;
    const limit = query.limit + 1;
    const newest = await database.read
      .selectFrom('activity_entries')
      .select('id')
      .orderBy('id', 'desc')
      .limit(1)
      .executeTakeFirst();
    const fresh = await readLogPage<{ id: number }>(database, {
      ...query,
      columns: sql`id`,
      limit,
      after: this.#searchedUpTo - RESCANNED_IDS,
    });
    const ids = new Set([...fresh.rows.map(({ id }) => id), ...this.#found]);
    this.#found = [...ids].sort((a, b) => b - a).slice(0, limit);
    this.#searchedUpTo = newest?.id ?? 0;

    const rows = await selectLogRows<Row>(database, {
      ...query,
      conditions: [database.sql.isIn('id', this.#found), ...query.conditions],
      limit,
    });
    if (rows.length === limit || this.#found.length < limit) return toLogPage(rows, query.limit);
    // Some have been pruned, and older ones may take their place.
    [this.#found, this.#searchedUpTo] = [[], 0];
    return this.read();
  }
}

/** What an event holds that its row does not show. */
const UNSEARCHED_FIELDS = sql.raw(
  "'type', 'reason', 'id', 'prefix', 'index', 'direct', 'endedHold', 'vacantMs', 'sinceOutageMs', 'keyCount'",
);

/** A field of an entry's event that holds no user's text. SQLite is quicker when it need not look for escapes. */
export function eventField(database: Database, name: string): RawBuilder<string | null> {
  return database.dialect === 'sqlite'
    ? sql`(entry.event ->> ${sql.lit(name)})`
    : database.sql.jsonText('entry.event', name);
}

/** The condition that an entry matches every term. `endedBy` is that field of the event. */
export function searchCondition(
  database: Database,
  terms: readonly ActivitySearchTerm[],
  endedBy: Expression<unknown>,
): Condition {
  const fragments = database.sql;
  const worded = [eventField(database, 'type'), eventField(database, 'reason'), endedBy];
  const shown = sql`CASE WHEN field.key = 'pid' THEN 'pid ' || field.atom ELSE field.atom END`;
  return allOf(
    terms.map(({ word, wordings }) =>
      anyOf([
        // An instance's path is not shown, and can hold a whole URL.
        sql`kind != 'service' AND ${fragments.contains('path', word)}`,
        // The first test is far cheaper, and few entries pass it.
        sql`${fragments.contains('event', JSON.stringify(word).slice(1, -1))} AND EXISTS (
              SELECT 1 FROM ${eventLeaves(database)} AS field
              WHERE field.key NOT IN (${UNSEARCHED_FIELDS}) AND ${fragments.contains(shown, word)})`,
        ...worded.map((field) => wordings.length > 0 && fragments.isIn(field, wordings)),
      ]),
    ),
  );
}

/** A table of the strings and numbers in an event, at any depth, in the columns `key` and `atom`. */
function eventLeaves(database: Database): RawBuilder<unknown> {
  // As the element of an array, the event comes out with its texts in their stored form.
  const event = database.sql.jsonText(sql`'[' || event || ']'`, 0);
  if (database.dialect === 'sqlite') return sql`json_tree(${event})`;
  return sql`(SELECT member.key, leaf #>> '{}' AS atom
              FROM jsonb_path_query(CAST(${event} AS JSONB), 'strict $.** ? (@.type() == "object")') AS parent,
                   jsonb_each(parent) AS member, jsonb_path_query(member.value, 'lax $[*]') AS leaf
              WHERE jsonb_typeof(leaf) IN ('string', 'number'))`;
}
