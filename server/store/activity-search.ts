/** The search of the activity log. */
import type { ActivitySearchTerm } from '@/lib/model/activity/filter';
import type { Database } from './database';
import {
  globPatternOf,
  type LogPage,
  type LogPageQuery,
  readLogPage,
  selectLogRows,
  toLogPage,
} from './sqlite-log-queries';

/** The newest entries are searched again, since an intervention that is stored after one changes what it says. */
const RESCANNED_IDS = 200;

/** A page of the entries that `query` finds, to be read again and again. It remembers how far it has looked. */
export class IncrementalSearch {
  /** Newest first, and one more than a page if there are that many. */
  #found: number[] = [];
  #searchedUpTo = 0;

  constructor(
    private readonly database: Database,
    private readonly query: LogPageQuery,
  ) {}

  async read(): Promise<LogPage> {
    const { database, query } = this;
    const limit = query.limit + 1;
    const newest = Number((await database.execute('SELECT max(id) AS id FROM activity_entries')).rows[0]?.id);
    const fresh = await readLogPage(database, {
      ...query,
      columns: 'id',
      limit,
      after: this.#searchedUpTo - RESCANNED_IDS,
    });
    const ids = new Set([...fresh.rows.map(({ id }) => Number(id)), ...this.#found]);
    this.#found = [...ids].sort((a, b) => b - a).slice(0, limit);
    this.#searchedUpTo = newest;

    const rows = await selectLogRows(database, {
      ...query,
      conditions: ['id IN (SELECT value FROM json_each(:ids))', ...query.conditions],
      values: { ...query.values, ids: JSON.stringify(this.#found) },
      limit,
    });
    if (rows.length === limit || this.#found.length < limit) return toLogPage(rows, query.limit);
    // Some have been pruned, and older ones may take their place.
    [this.#found, this.#searchedUpTo] = [[], 0];
    return this.read();
  }
}

/** What an event holds that its row does not show. */
const UNSEARCHED_FIELDS =
  "'type', 'reason', 'id', 'prefix', 'index', 'direct', 'endedHold', 'vacantMs', 'sinceOutageMs', 'keyCount'";

/** The condition that an entry matches every term, and its parameters. `endedBy` is SQL for that field of the event. */
export function searchCondition(terms: readonly ActivitySearchTerm[], endedBy: string) {
  const conditions = terms.map(({ wordings }, index) => {
    const hasWording = (name: string) => `${name} IN (SELECT value FROM json_each(:wordings${index}))`;
    const alternatives = [
      // An instance's path is not shown, and can hold a whole URL.
      `(kind != 'service' AND path GLOB :word${index})`,
      // The first test is far cheaper, and few entries pass it.
      `(event GLOB :json${index} AND EXISTS (SELECT 1 FROM json_tree(event) AS field
         WHERE field.key NOT IN (${UNSEARCHED_FIELDS}) 
         AND iif(field.key = 'pid', 'pid ' || field.atom, field.atom) GLOB :word${index}))`,
      ...(wordings.length > 0 ? ["event->>'type'", "event->>'reason'", endedBy].map(hasWording) : []),
    ];
    return `(${alternatives.join(' OR ')})`;
  });
  const values = terms.flatMap(({ word, wordings }, index) => [
    [`word${index}`, globPatternOf(word)],
    [`json${index}`, globPatternOf(JSON.stringify(word).slice(1, -1))],
    ...(wordings.length > 0 ? [[`wordings${index}`, JSON.stringify(wordings)]] : []),
  ]);
  return { sql: conditions.join(' AND ') || 'TRUE', values: Object.fromEntries(values) as Record<string, string> };
}
