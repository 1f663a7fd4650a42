/** A version of a pinned node, and how it is read from its row. */
import { setImmediate } from 'node:timers/promises';
import type { Omission, PinnedVersionType } from '@/lib/model/activity/pin-history';
import type { Acl, NodeData, Stat } from '@/lib/model/znode';
import type { Database } from '../database';

interface VersionFields {
  path: string;
  type: PinnedVersionType;
  /** The look at the subtree that found it. They are numbered from 1. */
  reading: number;
  /** When the dashboard noticed it. */
  seenAt: number;
  /** Set if it came about at some time after this one, while nobody was watching. */
  unseenSince: number | null;
  /** How many writes just before it were never read, at least. */
  skipped: number;
  /** Set if a user of the recording dashboard made the change. */
  user: string | null;
  omitted: Omission | null;
  /** For a deletion or a hidden node, the last that was seen. */
  stat: Stat | null;
  /** The highest sequence counter that was seen while it held. */
  counter: number | null;
  /** Null if it could not be read. */
  acl: Acl | null;
}

export interface NewVersion extends VersionFields {
  data: NodeData;
  /** A subtree that kept changing during the reading, so that its nodes may be of different instants. */
  changing: string | null;
}

/** Without its data. */
export interface StoredVersion extends VersionFields {
  id: number;
  history: number;
  replacedIn: number | null;
}

/** About what a row and its index entries take, besides its path, its ACL and its data. */
export const ROW_BYTES = 400;
export const ROWS_PER_STEP = 250;

const VERSION_JSON = `json_object('id', id, 'history', history, 'path', path, 'type', type, 'reading', reading,
  'replacedIn', replaced_in, 'seenAt', seen_at, 'unseenSince', unseen_since, 'skipped', skipped, 'user', user,
  'omitted', omitted, 'stat', json(stat), 'counter', counter, 'acl', json(acl))`;

type SqlValues = Record<string, string | number | null>;

/** `rest` is all that follows WHERE. The driver is far quicker with one long value than with many rows. */
export async function selectVersions(database: Database, rest: string, values: SqlValues): Promise<StoredVersion[]> {
  const { rows } = await database.execute(
    `SELECT CAST(json_group_array(json(version)) AS BLOB) AS page
     FROM (SELECT ${VERSION_JSON} AS version FROM pin_versions AS own WHERE ${rest})`,
    values,
  );
  return JSON.parse(Buffer.from(rows[0]?.page as ArrayBuffer).toString());
}

/** By path and then oldest first, in steps, since SQLite works on the thread that serves the pages. */
export async function* versionsByPath(
  database: Database,
  condition: string,
  values: SqlValues,
  from = '',
): AsyncGenerator<StoredVersion> {
  const rest = `${condition} AND path >= :path AND (path > :path OR id > :id) ORDER BY path, id LIMIT ${ROWS_PER_STEP}`;
  for (let last: { path: string; id: number } | undefined = { path: from, id: 0 }; last; await setImmediate()) {
    const page = await selectVersions(database, rest, { ...values, path: last.path, id: last.id });
    yield* page;
    last = page[ROWS_PER_STEP - 1];
  }
}
