import { type Insertable, sql } from 'kysely';
import { parentOf } from '@/lib/model/paths';
import { selectValues } from '../bulk-rows';
import type { Database } from '../database';
import type { Queries, Tables } from '../tables';
import {
  addToHistoryBytes,
  isOfNode,
  isOfNodes,
  type NewVersion,
  ROW_BYTES,
  type StoredVersion,
  versionsByPath,
} from './version-row';

/** One transaction. A large reading takes several, and is shown only after the last. */
export interface VersionBatch {
  versions: NewVersion[];
  /** New counters of versions, which are named by their path and reading. */
  counters: [path: string, reading: number, counter: number][];
  /** Readings after which a further read found nothing more, so that they show one instant after all. */
  settled: number[];
  /** The last reading that is whole after this batch. */
  lastReading?: number | undefined;
}

/** What the recorder of a cluster needs to keep the versions of pinned nodes. */
export class PinVersionWriter {
  constructor(private readonly database: Database) {}

  /** It is 0 until the subtree has been stored whole. */
  async lastReading(history: number): Promise<number> {
    const row = await this.database.read
      .selectFrom('pin_histories')
      .select('last_reading')
      .where('id', '=', history)
      .executeTakeFirst();
    return row?.last_reading ?? 0;
  }

  /** The newest version of each node that was not seen to be deleted. */
  currentVersions(history: number): AsyncIterable<StoredVersion> {
    return versionsByPath(this.database, sql`history = ${history} AND replaced_in IS NULL`);
  }

  /** Nothing is written for a history that has been deleted, or by a recorder that has been replaced. */
  write(history: number, owner: string, { versions, counters, settled, lastReading }: VersionBatch): Promise<void> {
    return this.database.write(async (transaction) => {
      if (!(await isRecordedBy(transaction, history, owner))) return;
      if (versions.length > 0) await this.#addVersions(transaction, history, versions);
      if (counters.length > 0) await this.#raiseCounters(transaction, history, counters);
      for (const reading of settled) await settle(transaction, history, reading);
      if (lastReading === undefined) return;
      await transaction
        .updateTable('pin_histories')
        .set({ last_reading: lastReading, stopped_at: sql`CASE WHEN is_stopped = 1 THEN stopped_at END` })
        .where('id', '=', history)
        .execute();
    });
  }

  async #addVersions(transaction: Queries, history: number, versions: readonly NewVersion[]): Promise<void> {
    const { database } = this;
    const rows = versions.map((version) => rowOf(history, version));
    await transaction.insertInto('pin_versions').values(rows).execute();
    await addToHistoryBytes(
      transaction,
      history,
      rows.reduce((sum, { bytes }) => sum + bytes, 0),
    );
    const later = sql`FROM pin_versions WHERE ${isOfNode(database, history, sql.ref('own.path'))} AND id > own.id`;
    await sql`UPDATE pin_versions AS own ${database.sql.sqliteHint('INDEXED BY pin_versions_by_replacement')}
              SET (replaced_in, replaced_at) = (SELECT reading, seen_at ${later} ORDER BY id LIMIT 1)
              WHERE ${isOfNodes(
                database,
                history,
                versions.map(({ path }) => path),
              )} AND replaced_in IS NULL
              AND EXISTS (SELECT 1 ${later})`.execute(transaction);
  }

  async #raiseCounters(transaction: Queries, history: number, counters: VersionBatch['counters']): Promise<void> {
    const { database } = this;
    const given = selectValues(
      database,
      'pin_versions',
      counters.map(([path, reading, counter]) => ({ path, reading, counter })),
    );
    await sql`UPDATE pin_versions SET counter = raised.counter FROM (
                SELECT given.counter, (
                  SELECT id FROM pin_versions ${database.sql.sqliteHint('INDEXED BY pin_versions_by_path')}
                  WHERE ${isOfNode(database, history, sql.ref('given.path'))} AND reading = given.reading AND type != 'delete'
                  ORDER BY id DESC LIMIT 1) AS version
                FROM (${given}) AS given) AS raised
              WHERE id = raised.version`.execute(transaction);
  }
}

async function isRecordedBy(transaction: Queries, history: number, owner: string): Promise<boolean> {
  const recorder = await transaction
    .selectFrom('pin_histories as history')
    .innerJoin('activity_pins as pin', 'pin.id', 'history.pin')
    .innerJoin('activity_recorders as recorder', 'recorder.cluster', 'pin.cluster')
    .select('owner')
    .where('history.id', '=', history)
    .executeTakeFirst();
  return recorder?.owner === owner;
}

async function settle(transaction: Queries, history: number, reading: number): Promise<void> {
  const newest = transaction
    .selectFrom('pin_versions')
    .select('id')
    .where('history', '=', history)
    .where('reading', '<=', reading)
    .orderBy('reading', 'desc')
    .orderBy('id', 'desc')
    .limit(1);
  await transaction
    .updateTable('pin_versions')
    .set({ changing: null })
    .where('changing', 'is not', null)
    .where('id', '=', newest)
    .execute();
}

/** About what a version takes in the store. Its path is also in two indexes. */
export function bytesOf({ path, acl, data }: Pick<NewVersion, 'path' | 'acl' | 'data'>): number {
  const aclBytes = (acl ?? []).reduce((sum, { id }) => sum + id.length + 100, 0);
  return ROW_BYTES + 3 * Buffer.byteLength(path) + aclBytes + (data?.length ?? 0);
}

function rowOf(history: number, version: NewVersion): Insertable<Tables['pin_versions']> {
  const { path, type, reading, seenAt, skipped, changing, user, omitted, stat, counter, acl, data } = version;
  const isDeletion = type === 'delete';
  return {
    history,
    path,
    parent: isDeletion ? parentOf(path) : null,
    type,
    reading,
    replaced_in: isDeletion ? reading : null,
    replaced_at: isDeletion ? seenAt : null,
    seen_at: seenAt,
    unseen_since: version.unseenSince,
    skipped,
    changing,
    user,
    bytes: bytesOf(version),
    omitted,
    stat: stat && JSON.stringify(stat),
    counter,
    acl: acl && JSON.stringify(acl),
    data,
  };
}
