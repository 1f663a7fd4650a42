import type { InStatement, InValue } from '@libsql/client';
import { parentOf } from '@/lib/model/paths';
import type { Database } from '../database';
import { type NewVersion, ROW_BYTES, type StoredVersion, versionsByPath } from './version-row';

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

const COLUMNS = `history, path, parent, type, reading, replaced_in, replaced_at, seen_at, unseen_since, skipped, changing,
  user, bytes, omitted, stat, counter, acl, data`;

/** Nothing is written for a history that has been deleted, or by a recorder that has been replaced. */
const MAY_WRITE = `EXISTS (SELECT 1 FROM pin_histories AS history JOIN activity_pins AS pin ON pin.id = history.pin
  JOIN activity_recorders USING (cluster) WHERE history.id = ?1 AND owner = ?2)`;

/** What the recorder of a cluster needs to keep the versions of pinned nodes. */
export class PinVersionWriter {
  constructor(private readonly database: Database) {}

  /** It is 0 until the subtree has been stored whole. */
  async lastReading(history: number): Promise<number> {
    const { rows } = await this.database.execute('SELECT last_reading FROM pin_histories WHERE id = ?', [history]);
    return Number(rows[0]?.last_reading ?? 0);
  }

  /** The newest version of each node that was not seen to be deleted. */
  currentVersions(history: number): AsyncIterable<StoredVersion> {
    return versionsByPath(this.database, 'history = :history AND replaced_in IS NULL', { history });
  }

  async write(history: number, owner: string, batch: VersionBatch): Promise<void> {
    const { versions, counters, settled, lastReading } = batch;
    const statements: InStatement[] = [];
    const add = (sql: string, ...args: InValue[]) => statements.push({ sql, args: [history, owner, ...args] });
    if (versions.length > 0) {
      const rows = versions.map((version) => rowOf(history, version));
      add(
        `WITH allowed AS (SELECT 1 WHERE ${MAY_WRITE}) INSERT INTO pin_versions (${COLUMNS})
         SELECT added.* FROM allowed CROSS JOIN (VALUES ${rows.map((row) => `(${row.map(() => '?')})`)}) AS added`,
        ...rows.flat(),
      );
      const later = 'FROM pin_versions WHERE history = ?1 AND path = own.path AND id > own.id';
      add(
        `UPDATE pin_versions AS own INDEXED BY pin_versions_by_replacement
         SET (replaced_in, replaced_at) = (SELECT reading, seen_at ${later} ORDER BY id LIMIT 1)
         WHERE history = ?1 AND replaced_in IS NULL AND path IN (SELECT value FROM json_each(?3))
         AND EXISTS (SELECT 1 ${later}) AND ${MAY_WRITE}`,
        JSON.stringify(versions.map(({ path }) => path)),
      );
    }
    if (counters.length > 0) {
      add(
        `UPDATE pin_versions SET counter = raised.counter FROM (
           SELECT value->>2 AS counter, (SELECT id FROM pin_versions INDEXED BY pin_versions_by_path WHERE history = ?1
             AND path = value->>0 AND reading = value->>1 AND type != 'delete' ORDER BY id DESC LIMIT 1) AS version
           FROM json_each(?3)) AS raised
         WHERE id = raised.version AND ${MAY_WRITE}`,
        JSON.stringify(counters),
      );
    }
    for (const reading of settled) {
      add(
        `UPDATE pin_versions SET changing = NULL WHERE changing IS NOT NULL AND ${MAY_WRITE} AND id =
           (SELECT id FROM pin_versions WHERE history = ?1 AND reading <= ?3 ORDER BY reading DESC, id DESC LIMIT 1)`,
        reading,
      );
    }
    if (lastReading !== undefined) {
      add(
        `UPDATE pin_histories SET last_reading = ?3, stopped_at = iif(is_stopped, stopped_at, NULL)
         WHERE id = ?1 AND ${MAY_WRITE}`,
        lastReading,
      );
    }
    await this.database.batch(statements, 'write');
  }
}

/** About what a version takes in the store. Its path is also in two indexes. */
export function bytesOf({ path, acl, data }: Pick<NewVersion, 'path' | 'acl' | 'data'>): number {
  const aclBytes = (acl ?? []).reduce((sum, { id }) => sum + id.length + 100, 0);
  return ROW_BYTES + 3 * Buffer.byteLength(path) + aclBytes + (data?.length ?? 0);
}

function rowOf(history: number, version: NewVersion): InValue[] {
  const { path, type, reading, seenAt, unseenSince, skipped, changing, omitted, stat, counter, acl, data } = version;
  const isDeletion = type === 'delete';
  return [
    ...[history, path, isDeletion ? parentOf(path) : null, type, reading],
    ...(isDeletion ? [reading, seenAt] : [null, null]),
    ...[seenAt, unseenSince, skipped, changing, version.user, bytesOf(version), omitted],
    ...[stat && JSON.stringify(stat), counter, acl && JSON.stringify(acl), data],
  ];
}
