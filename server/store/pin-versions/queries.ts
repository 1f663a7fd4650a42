import { setImmediate } from 'node:timers/promises';
import { MIB } from '@/lib/model/bulk/limits';
import { isWithin, joinPath } from '@/lib/model/paths';
import type { Database } from '../database';
import { ROWS_PER_STEP, type StoredVersion, selectVersions, versionsByPath } from './version-row';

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
const IS_SHOWN = 'reading <= (SELECT last_reading FROM pin_histories WHERE id = own.history)';

/** Reads the versions of pinned nodes. */
export class PinVersionStore {
  constructor(private readonly database: Database) {}

  /** Undefined once the history has been deleted. */
  async keptReadings(history: number): Promise<KeptReadings | undefined> {
    const sql = 'SELECT * FROM pin_histories WHERE id = ? AND pin IN (SELECT id FROM activity_pins)';
    const [row] = (await this.database.execute(sql, [history])).rows;
    return row && { first: Number(row.first_reading), last: Number(row.last_reading) };
  }

  /** Newest first. Pruning keeps the list short. */
  versionsOf(history: number, path: string): Promise<StoredVersion[]> {
    const rest = `history = :history AND path = :path AND ${IS_SHOWN} ORDER BY id DESC`;
    return selectVersions(this.database, rest, { history, path });
  }

  /** The last deletion of each child that has not come back, newest first. */
  async deletedChildrenOf(history: number, parent: string, limit: number) {
    const { rows } = await this.database.execute(
      `SELECT path, seen_at, EXISTS (SELECT 1 FROM pin_versions WHERE history = :history AND parent = own.path) AS had_children
       FROM pin_versions AS own WHERE history = :history AND parent = :parent AND ${IS_SHOWN}
       AND NOT EXISTS (SELECT 1 FROM pin_versions WHERE history = :history AND path = own.path AND id > own.id)
       ORDER BY id DESC LIMIT :limit`,
      { history, parent, limit },
    );
    return rows.map((row) => ({
      path: String(row.path),
      deletedAt: Number(row.seen_at),
      hadChildren: Boolean(row.had_children),
    }));
  }

  /** The newest reading up to `number` that found a change. */
  async readingUpTo(history: number, number: number): Promise<Reading | undefined> {
    const [row] = (
      await this.database.execute(
        `SELECT reading, seen_at, changing FROM pin_versions WHERE history = ? AND reading <= ? AND type != 'pruned'
         ORDER BY reading DESC, id DESC LIMIT 1`,
        [history, number],
      )
    ).rows;
    return row && { number: Number(row.reading), seenAt: Number(row.seen_at), changing: row.changing as string | null };
  }

  /** Every version of `root` and the nodes below it, by path and then oldest first. */
  async *versionsWithin(history: number, root: string): AsyncGenerator<StoredVersion> {
    const prefix = joinPath(root, '');
    if (root !== '/') yield* versionsByPath(this.database, 'history = :history AND path = :root', { history, root });
    for await (const version of versionsByPath(this.database, 'history = :history', { history }, prefix)) {
      if (!isWithin(version.path, root)) return;
      yield version;
    }
  }

  /** How many of the nodes that are now at and below `root` have each ACL and each omission. */
  async countCurrent(history: number, root: string) {
    const { rows } = await this.database.execute(
      `SELECT omitted, acl, count(*) AS nodes FROM pin_versions AS own
       WHERE history = :history AND replaced_in IS NULL AND type != 'delete' AND ${IS_SHOWN}
       AND (path = :root OR substr(path, 1, length(:prefix)) = :prefix) GROUP BY omitted, acl`,
      { history, root, prefix: joinPath(root, '') },
    );
    return rows.map((row) => ({
      omitted: row.omitted as StoredVersion['omitted'],
      acl: JSON.parse(String(row.acl)) as StoredVersion['acl'],
      nodes: Number(row.nodes),
    }));
  }

  /** By id. A version that has no data, or has been pruned since it was read, is left out. */
  async dataOf(versions: readonly StoredVersion[]): Promise<Map<number, Buffer | null>> {
    const found = new Map<number, Buffer | null>();
    const sql = `SELECT id, data FROM pin_versions WHERE id IN (SELECT value FROM json_each(?))
                 AND omitted IS NULL AND type != 'delete'`;
    for (let next = 0; next < versions.length; await setImmediate()) {
      const ids: number[] = [];
      for (let bytes = 0; next < versions.length && ids.length < ROWS_PER_STEP && bytes < BYTES_PER_STEP; next++) {
        const { id, stat } = versions[next] as StoredVersion;
        ids.push(id);
        bytes += stat?.dataLength ?? 0;
      }
      for (const { id, data } of (await this.database.execute(sql, [JSON.stringify(ids)])).rows)
        found.set(Number(id), data === null ? null : Buffer.from(data as ArrayBuffer));
    }
    return found;
  }
}
