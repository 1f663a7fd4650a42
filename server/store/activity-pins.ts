import { randomUUID } from 'node:crypto';
import { type Generated, sql } from 'kysely';
import type { PinnedSubtree } from '@/lib/model/activity/entry';
import { PIN_LIMITS } from '@/lib/model/activity/entry';
import { ZoodeckError } from '@/lib/model/errors';
import { AREA_SEEN_KEY, isRecorder, type LastSeenUpdate, storeLastSeen } from './activity-recorder';
import type { Database } from './database';
import type { Queries } from './tables';

declare module './tables' {
  interface Tables {
    activity_pins: { id: string; cluster: string; path: string; user: string; at: number };
    pin_histories: {
      id: Generated<number>;
      pin: string;
      since: number;
      first_reading: Generated<number>;
      last_reading: Generated<number>;
      /** The sum over its versions. Whatever changes those changes this in the same transaction. */
      bytes: Generated<number>;
      is_stopped: Generated<number>;
      stopped_at: number | null;
    };
  }
}

/**
 * A pin's id also names the area that holds its last-seen state. After an unpin, the next pruning deletes that area.
 */
export class PinStore {
  constructor(private readonly database: Database) {}

  async list(cluster: string): Promise<PinnedSubtree[]> {
    const rows = await this.database.read
      .selectFrom('activity_pins as pin')
      .leftJoin('pin_histories as history', 'history.pin', 'pin.id')
      .select(['pin.id', 'path', 'user', 'at', 'history.id as history', 'since', 'is_stopped', 'stopped_at'])
      .where('cluster', '=', cluster)
      .orderBy('path')
      .execute();
    return rows.map(({ history, since, is_stopped, stopped_at, ...pin }) => {
      if (history === null || since === null) return pin;
      return { ...pin, history: { id: history, since, stoppedAt: stopped_at, isStopped: Boolean(is_stopped) } };
    });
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
    const isPinned = await this.database.write(async (transaction) => {
      const pins = await transaction
        .selectFrom('activity_pins')
        .select(['id', 'path'])
        .where('cluster', '=', cluster)
        .execute();
      const earlier = pins.find((pin) => pin.path === path);
      if (!earlier && pins.length >= PIN_LIMITS.pins) return false;
      const id = earlier?.id ?? `pin:${randomUUID()}`;
      if (!earlier) {
        await transaction.insertInto('activity_pins').values({ id, cluster, path, user, at: Date.now() }).execute();
        const states = [...lastSeen].map(([key, state]): LastSeenUpdate => [id, key, state]);
        await storeLastSeen(this.database, transaction, cluster, [[id, AREA_SEEN_KEY, true], ...states]);
      }
      if (keepValues) await startHistory(transaction, id);
      return true;
    });
    if (!isPinned) throw new ZoodeckError('TOO_MANY_PINS', { limit: PIN_LIMITS.pins });
  }

  async remove(cluster: string, path: string): Promise<void> {
    await this.database.write((transaction) =>
      transaction
        .deleteFrom('activity_pins')
        .where(({ and }) => and({ cluster, path }))
        .execute(),
    );
  }

  /**
   * The recorder `owner` ends a pin that has grown too large. One that keeps values is only stopped, since its versions
   * may be what someone needs to see now: it stays listed and readable until it is unpinned or they are too old.
   */
  endOutgrown(cluster: string, owner: string, id: string): Promise<void> {
    return this.database.write(async (transaction) => {
      if (!(await isRecorder(transaction, cluster, owner))) return;
      const { numUpdatedRows } = await transaction
        .updateTable('pin_histories')
        .set({ is_stopped: 1, stopped_at: sql`coalesce(stopped_at, ${Date.now()})` })
        .where('pin', '=', id)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) await transaction.deleteFrom('activity_pins').where('id', '=', id).execute();
    });
  }
}

async function startHistory(transaction: Queries, pin: string): Promise<void> {
  await transaction
    .insertInto('pin_histories')
    .values({ pin, since: Date.now() })
    .onConflict((conflict) => conflict.column('pin').doUpdateSet({ is_stopped: 0 }))
    .execute();
}
