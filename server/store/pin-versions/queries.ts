import { setImmediate } from 'node:timers/promises';
import { type SqlBool, sql } from 'kysely';
import { MIB } from '@/lib/model/bulk/limits';
import { isWithin, joinPath } from '@/lib/model/paths';
import type { Database } from '../database';
import { compareText } from '../long-text';
import { startsWith } from '../sql-fragments';
import { isOfNode, ROWS_PER_STEP, type StoredVersion, selectVersions, versionsByPath } from './version-row';

/** The readings of a history from which every node has a version, or a mark in its place. */
export interface KeptReadings {
  first: number;
  last: number;
}

/** A subtree as it was after a reading. `changing` is as in `NewVersion`. */
export interface Reading {
  number: number;
  seenAt: number;
  changing: string | null;
}

const BYTES_PER_STEP = 2 * MIB;

/** A reading that is stored only in part is not shown. */
const IS_SHOWN = sql<SqlBool>`reading <= (SELECT last_reading FROM pin_histories WHERE id = own.history)`;

/** Reads the versions of pinned nodes. */
export class PinVersionStore {
  constructor(private readonly database: Database) {}

  /** Undefined once the history has been deleted. */
  keptReadings(history: number): Promise<KeptReadings | undefined> {
    return this.database.read
      .selectFrom('pin_histories as history')
      .innerJoin('activity_pins as pin', 'pin.id', 'history.pin')
      .select(['first_reading as first', 'last_reading as last'])
      .where('history.id', '=', history)
      .executeTakeFirst();
  }

  /** Newest first. Pruning keeps the list short. */
  versionsOf(history: number, path: string): Promise<StoredVersion[]> {
    return selectVersions(
      this.database,
      sql`${isOfNode(this.database, history, path)} AND ${IS_SHOWN} ORDER BY id DESC`,
    );
  }

  /** The last deletion of each child that has not come back, newest first. */
  async deletedChildrenOf(history: number, parent: string, limit: number) {
    const { database } = this;
    const ownPath = sql.ref('own.path');
    const hadChildren = sql<number>`EXISTS (SELECT 1 FROM pin_versions WHERE history = ${history} AND ${compareText(database, 'parent', '=', ownPath)})`;
    const rows = await database.read
      .selectFrom('pin_versions as own')
      .select(['path', 'seen_at', hadChildren.as('had_children')])
      .where('history', '=', history)
      .where(compareText(database, 'parent', '=', parent))
      .where(IS_SHOWN)
      .where(
        sql<SqlBool>`NOT EXISTS (SELECT 1 FROM pin_versions WHERE ${isOfNode(database, history, ownPath)} AND id > own.id)`,
      )
      .orderBy('id', 'desc')
      .limit(limit)
      .execute();
    return rows.map((row) => ({ path: row.path, deletedAt: row.seen_at, hadChildren: Boolean(row.had_children) }));
  }

  /** The newest reading up to `number` that found a change. */
  readingUpTo(history: number, number: number): Promise<Reading | undefined> {
    return this.database.read
      .selectFrom('pin_versions')
      .select(['reading as number', 'seen_at as seenAt', 'changing'])
      .where('history', '=', history)
      .where('reading', '<=', number)
      .where('type', '!=', 'pruned')
      .orderBy('reading', 'desc')
      .orderBy('id', 'desc')
      .limit(1)
      .executeTakeFirst();
  }

  /** Every version of `root` and the nodes below it, by path and then oldest first. */
  async *versionsWithin(history: number, root: string): AsyncGenerator<StoredVersion> {
    const { database } = this;
    if (root !== '/') yield* versionsByPath(database, isOfNode(database, history, root));
    for await (const version of versionsByPath(database, sql`history = ${history}`, joinPath(root, ''))) {
      if (!isWithin(version.path, root)) return;
      yield version;
    }
  }

  /** How many of the nodes that are now at and below `root` have each ACL and each omission. */
  async countCurrent(history: number, root: string) {
    const rows = await this.database.read
      .selectFrom('pin_versions as own')
      .select(({ fn }) => ['omitted', 'acl', fn.countAll<number>().as('nodes')])
      .where('history', '=', history)
      .where('replaced_in', 'is', null)
      .where('type', '!=', 'delete')
      .where(IS_SHOWN)
      .where((where) => where.or([where('path', '=', root), startsWith('path', joinPath(root, ''))]))
      .groupBy(['omitted', 'acl'])
      .execute();
    return rows.map((row) => ({ ...row, acl: JSON.parse(row.acl ?? 'null') as StoredVersion['acl'] }));
  }

  /** By id. A version that has no data, or has been pruned since it was read, is left out. */
  async dataOf(versions: readonly StoredVersion[]): Promise<Map<number, Buffer | null>> {
    const { database } = this;
    const found = new Map<number, Buffer | null>();
    const withData = database.read
      .selectFrom('pin_versions')
      .select(['id', 'data'])
      .where('omitted', 'is', null)
      .where('type', '!=', 'delete');
    for (let next = 0; next < versions.length; await setImmediate()) {
      const ids: number[] = [];
      for (let bytes = 0; next < versions.length && ids.length < ROWS_PER_STEP && bytes < BYTES_PER_STEP; next++) {
        const { id, stat } = versions[next] as StoredVersion;
        ids.push(id);
        bytes += stat?.dataLength ?? 0;
      }
      for (const { id, data } of await withData.where(database.sql.isIn('id', ids)).execute())
        found.set(id, data && Buffer.from(data.buffer, data.byteOffset, data.length));
    }
    return found;
  }
}
