import { randomUUID } from 'node:crypto';
import type { Row } from '@libsql/client';
import type { PinnedSubtree } from '@/lib/model/activity/entry';
import { PIN_LIMITS } from '@/lib/model/activity/entry';
import { ZoodeckError } from '@/lib/model/errors';
import { AREA_SEEN_KEY } from './activity-recorder';
import type { Database } from './database';

/**
 * A pin's id also names the area that holds its last-seen state. After an unpin, the next pruning deletes that area.
 */
export class PinStore {
  constructor(private readonly database: Database) {}

  async list(cluster: string): Promise<PinnedSubtree[]> {
    const { rows } = await this.database.execute(
      `SELECT pin.*, history.id AS history, since, is_stopped, stopped_at
       FROM activity_pins AS pin LEFT JOIN pin_histories AS history ON history.pin = pin.id WHERE cluster = ? ORDER BY path`,
      [cluster],
    );
    return rows.map(pinOf);
  }

  /**
   * `lastSeen` is the subtree as it is now, so that whatever follows counts as a change, whichever dashboard records
   * it. Pinning again can start a history or resume one, and never ends one.
   */
  async add(
    cluster: string,
    path: string,
    user: string,
    lastSeen: ReadonlyMap<string, unknown>,
    { keepValues = false } = {},
  ): Promise<void> {
    const id = `pin:${randomUUID()}`;
    const [, , , pinned] = await this.database.batch(
      [
        {
          sql: `INSERT OR IGNORE INTO activity_pins (id, cluster, path, user, at) SELECT ?1, ?2, ?3, ?4, ?5
                WHERE (SELECT count(*) FROM activity_pins WHERE cluster = ?2) < ?6`,
          args: [id, cluster, path, user, Date.now(), PIN_LIMITS.pins],
        },
        {
          sql: `INSERT INTO activity_facts SELECT ?2, ?1, value->>0, value->1 FROM json_each(?3)
                WHERE ?1 IN (SELECT id FROM activity_pins)`,
          args: [id, cluster, JSON.stringify([[AREA_SEEN_KEY, true], ...lastSeen])],
        },
        {
          sql: `INSERT INTO pin_histories (pin, since) SELECT id, ?3 FROM activity_pins WHERE cluster = ?1 AND path = ?2 AND ?4
                ON CONFLICT (pin) DO UPDATE SET is_stopped = 0`,
          args: [cluster, path, Date.now(), keepValues],
        },
        { sql: 'SELECT 1 FROM activity_pins WHERE cluster = ? AND path = ?', args: [cluster, path] },
      ],
      'write',
    );
    if (!pinned?.rows.length) throw new ZoodeckError('TOO_MANY_PINS', { limit: PIN_LIMITS.pins });
  }

  async remove(cluster: string, path: string): Promise<void> {
    await this.database.execute('DELETE FROM activity_pins WHERE cluster = ? AND path = ?', [cluster, path]);
  }

  /** The pin stays listed, and its versions stay readable, until it is unpinned or they are too old. */
  async stop(id: string): Promise<void> {
    const sql = 'UPDATE pin_histories SET is_stopped = 1, stopped_at = coalesce(stopped_at, ?) WHERE pin = ?';
    await this.database.execute(sql, [Date.now(), id]);
  }
}

function pinOf(row: Row): PinnedSubtree {
  const pin = { id: String(row.id), path: String(row.path), user: String(row.user), at: Number(row.at) };
  if (row.history === null) return pin;
  const stoppedAt = row.stopped_at as number | null;
  const isStopped = Boolean(row.is_stopped);
  return { ...pin, history: { id: Number(row.history), since: Number(row.since), stoppedAt, isStopped } };
}
