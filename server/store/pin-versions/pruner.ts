import { setImmediate } from 'node:timers/promises';
import { type SqlBool, sql } from 'kysely';
import { PIN_HISTORY_LIMITS } from '@/lib/model/activity/pin-history';
import { MIB } from '@/lib/model/bulk/limits';
import { selectRows } from '../bulk-rows';
import type { Database } from '../database';
import { sortKey } from '../long-text';
import type { Condition } from '../sql-fragments';
import type { Queries } from '../tables';
import { addToHistoryBytes, isOfNode, isOfNodes, ROW_BYTES, ROWS_PER_STEP } from './version-row';

const BYTES_PER_STEP = 4 * MIB;

type OldVersion = { id: number; bytes: number; replaced_in: number | null; replaced_at: number | null };

/**
 * Brings the versions of pinned nodes back within their limits. SQLite works on the thread that serves the pages, so it
 * goes in steps. Each leaves a mark of what it deleted, so that no reader takes a pruned node for a missing one.
 */
export class PinVersionPruner {
  constructor(
    private readonly database: Database,
    private readonly limits = PIN_HISTORY_LIMITS,
  ) {}

  /** Deletes the versions that were replaced longest ago. A node's present version always stays. */
  async pruneCluster(cluster: string, signal?: AbortSignal): Promise<void> {
    const { database } = this;
    const { days, pinBytes, clusterBytes } = this.limits;
    const cutoff = database.retention.cutoff(days);
    const histories = await database.read
      .selectFrom('pin_histories as history')
      .innerJoin('activity_pins as pin', 'pin.id', 'history.pin')
      .select(['history.id', 'history.pin', 'is_stopped', 'stopped_at'])
      .where('cluster', '=', cluster)
      .execute();
    const share = Math.min(pinBytes, clusterBytes / histories.length);
    for (const { id, pin, is_stopped, stopped_at } of histories) {
      if (is_stopped && Number(stopped_at) < cutoff)
        await database.write((transaction) => transaction.deleteFrom('activity_pins').where('id', '=', pin).execute());
      else await this.#pruneHistory(id, share, cutoff, signal);
    }
    await this.deleteUnpinned(signal);
  }

  /** Where one of these nodes has too many versions, the oldest are replaced by one that says so. */
  async pruneNodes(history: number, paths: readonly string[]): Promise<void> {
    const { database } = this;
    const { nodeVersions, nodeBytes } = this.limits;
    if (paths.length === 0) return;
    const { rows } = await sql<{ path: string; id: number }>`
      SELECT path, max(id) AS id FROM (
        SELECT id, path, replaced_in, row_number() OVER newest AS place, sum(bytes) OVER newest AS total
        FROM pin_versions ${database.sql.sqliteHint('INDEXED BY pin_versions_by_path')}
        WHERE ${isOfNodes(database, history, paths)} AND type != 'pruned'
        WINDOW newest AS (PARTITION BY path ORDER BY id DESC)) AS counted
      WHERE (place > ${nodeVersions} OR total > ${nodeBytes}) AND replaced_in IS NOT NULL GROUP BY path`.execute(
      database.read,
    );
    for (const { path, id } of rows) {
      await database.write((transaction) => this.#replaceWithMark(transaction, history, path, id));
      await setImmediate();
    }
  }

  /** Deletes all that was kept for pins that have been removed. */
  async deleteUnpinned(signal?: AbortSignal): Promise<void> {
    const { database } = this;
    const pins = database.read.selectFrom('activity_pins').select('id');
    for (const { id } of await database.read
      .selectFrom('pin_histories')
      .select('id')
      .where('pin', 'not in', pins)
      .execute()) {
      for await (const step of this.#steps(id, sql`TRUE`)) {
        await database.write((transaction) => deleteVersions(transaction, id, this.#isAmong(step)));
        await setImmediate(undefined, { signal });
      }
      await database.write((transaction) => transaction.deleteFrom('pin_histories').where('id', '=', id).execute());
    }
  }

  /** The version `id` becomes the mark for itself and all the node's earlier ones. */
  async #replaceWithMark(transaction: Queries, history: number, path: string, id: number): Promise<void> {
    const ofNode = isOfNode(this.database, history, path);
    const versions = transaction.selectFrom('pin_versions');
    const last = await versions.select('bytes').where('id', '=', id).executeTakeFirst();
    if (!last) return;
    const bytes = ROW_BYTES + 3 * path.length;
    await transaction
      .updateTable('pin_versions')
      .set({ type: 'pruned', omitted: 'pruned', skipped: 0, bytes })
      .set({ parent: null, user: null, unseen_since: null, stat: null, counter: null, acl: null, data: null })
      .set({ reading: versions.select('reading').where(ofNode).orderBy('id').limit(1) })
      .where('id', '=', id)
      .execute();
    await addToHistoryBytes(transaction, history, bytes - last.bytes);
    await deleteVersions(transaction, history, sql<SqlBool>`${ofNode} AND id < ${id}`);
  }

  async #pruneHistory(history: number, maxBytes: number, cutoff: number, signal?: AbortSignal): Promise<void> {
    const { database } = this;
    for await (const step of this.#steps(history, sql`replaced_in IS NOT NULL`)) {
      const dueIn = async (queries: Queries) => {
        const stored = await queries
          .selectFrom('pin_histories')
          .select('bytes')
          .where('id', '=', history)
          .executeTakeFirst();
        return oldestOf(step, (stored?.bytes ?? 0) - maxBytes, cutoff);
      };
      if ((await dueIn(database.read)).length === 0) return;
      await database.write(async (transaction) => {
        // Asked again, or two that prune at once would each delete the excess.
        const due = await dueIn(transaction);
        const last = due.at(-1);
        if (!last) return;
        await deleteVersions(transaction, history, this.#isAmong(due));
        await transaction
          .updateTable('pin_histories')
          .set({ first_reading: atLeast('first_reading', last.replaced_in), since: atLeast('since', last.replaced_at) })
          .where('id', '=', history)
          .execute();
      });
      await setImmediate(undefined, { signal });
    }
  }

  /** Again and again, as many of the versions that were replaced first as can be deleted at once. */
  async *#steps(history: number, condition: Condition): AsyncGenerator<OldVersion[]> {
    const { database } = this;
    const rest = sql`WHERE history = ${history} AND ${condition}
                     ORDER BY replaced_in, ${sortKey(database, 'path')}, id LIMIT ${ROWS_PER_STEP}`;
    for (;;) {
      const page = await selectRows(database, 'pin_versions', ['id', 'bytes', 'replaced_in', 'replaced_at'], rest);
      if (page.length === 0) return;
      let total = 0;
      yield page.filter(({ bytes }, index) => {
        total += bytes;
        return index === 0 || total <= BYTES_PER_STEP;
      });
    }
  }

  #isAmong(versions: readonly OldVersion[]): Condition {
    return this.database.sql.isIn(
      'id',
      versions.map(({ id }) => id),
    );
  }
}

/** The first of `versions`, until they make up `excessBytes` and the next was replaced after `cutoff`. */
function oldestOf(versions: readonly OldVersion[], excessBytes: number, cutoff: number): OldVersion[] {
  const oldest: OldVersion[] = [];
  let excess = excessBytes;
  for (const version of versions) {
    if (excess <= 0 && Number(version.replaced_at) >= cutoff) break;
    excess -= version.bytes;
    oldest.push(version);
  }
  return oldest;
}

async function deleteVersions(transaction: Queries, history: number, condition: Condition): Promise<void> {
  const { bytes } = await transaction
    .selectFrom('pin_versions')
    .select(({ fn }) => fn.sum<number | null>('bytes').as('bytes'))
    .where(condition)
    .executeTakeFirstOrThrow();
  await transaction.deleteFrom('pin_versions').where(condition).execute();
  await addToHistoryBytes(transaction, history, -(bytes ?? 0));
}

function atLeast(column: string, value: number | null) {
  return sql<number>`CASE WHEN ${sql.ref(column)} < ${value} THEN ${value} ELSE ${sql.ref(column)} END`;
}
