/** Brings the activity log back within its limits. SQLite works on the thread that serves the pages, so it goes in steps. */
import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { ACTIVITY_LIMITS } from '@/lib/model/activity/entry';
import { type LastSeenUpdate, storeLastSeen } from './activity-recorder';
import { selectRows } from './bulk-rows';
import type { Database } from './database';

/**
 * The area of `activity_facts` that says where the log has hit a limit: a kind, a path or null, and its oldest entry.
 */
export const FULL_AREA = 'full';

type FullMark = [kind: string, path: string | null, oldestAt: number];

const ROWS_PER_STEP = 500;

/** Deletes the oldest entries first. It fails with the reason of `signal` once that has aborted. */
export async function pruneActivity(database: Database, cluster: string, signal?: AbortSignal): Promise<void> {
  const pause = () => setImmediate(undefined, { signal });
  const cutoff = database.retention.cutoff(ACTIVITY_LIMITS.days);
  const marks: FullMark[] = [];
  for (const kind of await kindsIn(database, cluster)) {
    const kept = new KeptEntries(kind);
    const isExpired = (at: number, until: number | null) =>
      (until ?? at) < cutoff && (kind !== 'gap' || until !== null);
    for await (const rows of newestFirst(database, cluster, kind)) {
      const ids = rows.filter(({ path, at, until }) => isExpired(at, until) || !kept.add(path, at)).map(({ id }) => id);
      if (ids.length > 0) {
        await database.write((transaction) =>
          transaction.deleteFrom('activity_entries').where(database.sql.isIn('id', ids)).execute(),
        );
      }
      await pause();
    }
    marks.push(...kept.fullMarks);
  }
  await database.write(async (transaction) => {
    await transaction
      .deleteFrom('activity_facts')
      .where(({ and }) => and({ cluster, area: FULL_AREA }))
      .execute();
    const facts = marks.map((mark): LastSeenUpdate => [FULL_AREA, JSON.stringify(mark.slice(0, 2)), mark]);
    await storeLastSeen(database, transaction, cluster, facts);
  });
  while (await forgetSomeUnpinned(database, cluster)) await pause();
}

/** A newer version may have stored kinds of its own. Each is found by one search of the index. */
async function kindsIn(database: Database, cluster: string): Promise<string[]> {
  const kinds: string[] = [];
  const first = database.read
    .selectFrom('activity_entries')
    .select('kind')
    .where('cluster', '=', cluster)
    .orderBy('kind')
    .limit(1);
  for (;;) {
    const row = await first.where('kind', '>', kinds.at(-1) ?? '').executeTakeFirst();
    if (!row) return kinds;
    kinds.push(row.kind);
  }
}

async function* newestFirst(database: Database, cluster: string, kind: string) {
  const pageBefore = (id: number) => {
    const rest = sql`WHERE cluster = ${cluster} AND kind = ${kind} AND id < ${id} ORDER BY id DESC LIMIT ${ROWS_PER_STEP}`;
    return selectRows(database, 'activity_entries', ['id', 'path', 'at', 'until'], rest);
  };
  for (let before: number | undefined = Number.MAX_SAFE_INTEGER; before !== undefined; ) {
    const rows = await pageBefore(before);
    yield rows;
    before = rows[ROWS_PER_STEP - 1]?.id;
  }
}

/** Deletes a part of what was last seen of subtrees that are no longer pinned. Returns whether there may be more. */
function forgetSomeUnpinned(database: Database, cluster: string): Promise<boolean> {
  return database.write(async (transaction) => {
    const unpinned = transaction
      .selectFrom('activity_facts')
      .select('rowid')
      .where('cluster', '=', cluster)
      // All that begin with `pin:`, as a range of the index.
      .where('area', '>', 'pin:')
      .where('area', '<', 'pin;')
      .where('area', 'not in', transaction.selectFrom('activity_pins').select('id'))
      .limit(ROWS_PER_STEP);
    const deletion = transaction.deleteFrom('activity_facts').where('rowid', 'in', unpinned);
    return Number((await deletion.executeTakeFirstOrThrow()).numDeletedRows) === ROWS_PER_STEP;
  });
}

interface Tally {
  count: number;
  oldestAt: number;
}

/** Counts the entries of one kind that stay. */
class KeptEntries {
  readonly #all: Tally = { count: 0, oldestAt: Number.POSITIVE_INFINITY };
  /** By a hash of the path, since an instance's can hold a whole URL. */
  readonly #byPath = new Map<string, Tally>();
  readonly fullMarks: FullMark[] = [];

  constructor(private readonly kind: string) {}

  /** Returns false if there is no room for it. */
  add(path: string, at: number): boolean {
    const { perKind, perPath } = ACTIVITY_LIMITS;
    const all = this.#all;
    if (all.count >= perKind) return false;
    const key = hash('sha256', path, 'base64');
    const own = this.#byPath.get(key) ?? { count: 0, oldestAt: at };
    if (own.count >= perPath) return false;
    this.#byPath.set(key, own);
    for (const tally of [all, own]) {
      tally.count++;
      tally.oldestAt = Math.min(tally.oldestAt, at);
    }
    if (own.count === perPath) this.fullMarks.push([this.kind, path, own.oldestAt]);
    if (all.count === perKind) this.fullMarks.push([this.kind, null, all.oldestAt]);
    return true;
  }
}
