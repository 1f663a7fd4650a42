import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { PIN_HISTORY_LIMITS } from '@/lib/model/activity/pin-history';
import { MIB } from '@/lib/model/bulk/limits';
import type { Database } from '../database';
import { ROW_BYTES, ROWS_PER_STEP } from './version-row';

const BYTES_PER_STEP = 4 * MIB;

type OldVersion = [id: number, bytes: number, replacedIn: number, replacedAt: number];

/**
 * Brings the versions of pinned nodes back within their limits. SQLite works on the thread that serves the pages, so it
 * goes in steps. Each leaves a mark of what it deleted, so that no reader takes a pruned node for a missing one.
 */
export class PinVersionPruner {
  /** Two at once would each delete the excess. */
  readonly #queue = pLimit(1);

  constructor(
    private readonly database: Database,
    private readonly limits = PIN_HISTORY_LIMITS,
  ) {}

  /** Deletes the versions that were replaced longest ago. A node's present version always stays. */
  pruneCluster(cluster: string, signal?: AbortSignal): Promise<void> {
    return this.#queue(() => this.#pruneCluster(cluster, signal));
  }

  /** Where one of these nodes has too many versions, the oldest are replaced by one that says so. */
  async pruneNodes(history: number, paths: readonly string[]): Promise<void> {
    const { nodeVersions, nodeBytes } = this.limits;
    const { rows } = await this.database.execute(
      `SELECT path, max(id) AS id FROM (
         SELECT id, path, replaced_in, row_number() OVER newest AS position, sum(bytes) OVER newest AS total
         FROM pin_versions INDEXED BY pin_versions_by_path
         WHERE history = ?1 AND path IN (SELECT value FROM json_each(?2)) AND type != 'pruned'
         WINDOW newest AS (PARTITION BY path ORDER BY id DESC))
       WHERE (position > ?3 OR total > ?4) AND replaced_in IS NOT NULL GROUP BY path`,
      [history, JSON.stringify(paths), nodeVersions, nodeBytes],
    );
    for (const { path, id } of rows) {
      const ofNode = 'history = ?1 AND path = ?2';
      const args = [history, String(path), Number(id)];
      await this.database.batch(
        [
          {
            sql: `UPDATE pin_versions SET type = 'pruned', omitted = 'pruned', parent = NULL, user = NULL, skipped = 0,
                    unseen_since = NULL, stat = NULL, counter = NULL, acl = NULL, data = NULL,
                    bytes = ${ROW_BYTES} + 3 * length(path),
                    reading = (SELECT reading FROM pin_versions WHERE ${ofNode} ORDER BY id LIMIT 1)
                  WHERE id = ?3`,
            args,
          },
          { sql: `DELETE FROM pin_versions WHERE ${ofNode} AND id < ?3`, args },
        ],
        'write',
      );
      await setImmediate();
    }
  }

  /** Deletes all that was kept for pins that have been removed. */
  async deleteUnpinned(signal?: AbortSignal): Promise<void> {
    const sql = 'SELECT id FROM pin_histories WHERE pin NOT IN (SELECT id FROM activity_pins)';
    for (const { id } of (await this.database.execute(sql)).rows) {
      const history = Number(id);
      for await (const step of this.#steps(history, 'TRUE')) {
        await this.database.batch([deletionOf(step)], 'write');
        await setImmediate(undefined, { signal });
      }
      await this.database.execute('DELETE FROM pin_histories WHERE id = ?', [history]);
    }
  }

  async #pruneCluster(cluster: string, signal?: AbortSignal): Promise<void> {
    const { days, pinBytes, clusterBytes } = this.limits;
    const cutoff = this.database.retention.cutoff(days);
    const { rows } = await this.database.execute(
      `SELECT history.* FROM pin_histories AS history JOIN activity_pins AS pin ON pin.id = history.pin WHERE cluster = ?`,
      [cluster],
    );
    const share = Math.min(pinBytes, clusterBytes / rows.length);
    for (const { id, pin, bytes, is_stopped, stopped_at } of rows) {
      if (is_stopped && Number(stopped_at) < cutoff)
        await this.database.execute('DELETE FROM activity_pins WHERE id = ?', [String(pin)]);
      else await this.#pruneHistory(Number(id), Number(bytes) - share, cutoff, signal);
    }
    await this.deleteUnpinned(signal);
  }

  async #pruneHistory(history: number, excessBytes: number, cutoff: number, signal?: AbortSignal): Promise<void> {
    let excess = excessBytes;
    for await (const step of this.#steps(history, 'replaced_in IS NOT NULL')) {
      const deleted: OldVersion[] = [];
      for (const version of step) {
        const [, bytes, , replacedAt] = version;
        if (excess <= 0 && replacedAt >= cutoff) break;
        excess -= bytes;
        deleted.push(version);
      }
      const [, , reading, at] = deleted.at(-1) ?? [];
      if (reading === undefined || at === undefined) return;
      const sql = 'UPDATE pin_histories SET first_reading = max(first_reading, ?), since = max(since, ?) WHERE id = ?';
      await this.database.batch([deletionOf(deleted), { sql, args: [reading, at, history] }], 'write');
      await setImmediate(undefined, { signal });
    }
  }

  /** Again and again, as many of the versions that were replaced first as can be deleted at once. */
  async *#steps(history: number, condition: string): AsyncGenerator<OldVersion[]> {
    const sql = `SELECT json_group_array(json_array(id, bytes, replaced_in, replaced_at)) AS page FROM (
                   SELECT id, bytes, replaced_in, replaced_at FROM pin_versions WHERE history = ? AND ${condition}
                   ORDER BY replaced_in, path, id LIMIT ${ROWS_PER_STEP})`;
    for (;;) {
      const page: OldVersion[] = JSON.parse(String((await this.database.execute(sql, [history])).rows[0]?.page));
      if (page.length === 0) return;
      let total = 0;
      yield page.filter(([, bytes], index) => {
        total += bytes;
        return index === 0 || total <= BYTES_PER_STEP;
      });
    }
  }
}

function deletionOf(versions: readonly OldVersion[]) {
  const sql = 'DELETE FROM pin_versions WHERE id IN (SELECT value FROM json_each(?))';
  return { sql, args: [JSON.stringify(versions.map(([id]) => id))] };
}
