/** A version of a pinned node, and how it is read from its row. */
import { setImmediate } from 'node:timers/promises';
import { type Generated, type RawBuilder, sql } from 'kysely';
import type { Omission, PinnedVersionType } from '@/lib/model/activity/pin-history';
import type { Acl, NodeData, Stat } from '@/lib/model/znode';
import { selectRows, selectValues } from '../bulk-rows';
import type { Database } from '../database';
import { compareText, sortKey } from '../long-text';
import type { Condition } from '../sql-fragments';
import type { Queries } from '../tables';

declare module '../tables' {
  interface Tables {
    pin_versions: {
      id: Generated<number>;
      history: number;
      path: string;
      parent: string | null;
      type: PinnedVersionType;
      reading: number;
      replaced_in: number | null;
      replaced_at: number | null;
      seen_at: number;
      unseen_since: number | null;
      skipped: number;
      changing: string | null;
      user: string | null;
      bytes: number;
      omitted: Omission | null;
      stat: string | null;
      counter: number | null;
      acl: string | null;
      data: Uint8Array | null;
    };
  }
}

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

const COLUMNS = [
  'id',
  'history',
  'path',
  'type',
  'reading',
  'replaced_in',
  'seen_at',
  'unseen_since',
  'skipped',
  'user',
  'omitted',
  'stat',
  'counter',
  'acl',
] as const;

/** `rest` is all that follows WHERE. */
export async function selectVersions(database: Database, rest: RawBuilder<unknown>): Promise<StoredVersion[]> {
  const rows = await selectRows(database, 'pin_versions', COLUMNS, sql`AS own WHERE ${rest}`);
  return rows.map((row) => ({
    id: row.id,
    history: row.history,
    path: row.path,
    type: row.type,
    reading: row.reading,
    replacedIn: row.replaced_in,
    seenAt: row.seen_at,
    unseenSince: row.unseen_since,
    skipped: row.skipped,
    user: row.user,
    omitted: row.omitted,
    stat: row.stat && JSON.parse(row.stat),
    counter: row.counter,
    acl: row.acl && JSON.parse(row.acl),
  }));
}

/** By path and then oldest first, in steps, since SQLite works on the thread that serves the pages. */
export async function* versionsByPath(
  database: Database,
  condition: Condition,
  from = '',
): AsyncGenerator<StoredVersion> {
  for (let last: { path: string; id: number } | undefined = { path: from, id: 0 }; last; await setImmediate()) {
    const page = await selectVersions(
      database,
      sql`${condition} AND ${compareText(database, 'path', '>=', last.path)} AND (path > ${last.path} OR id > ${last.id})
          ORDER BY ${sortKey(database, 'path')}, id LIMIT ${ROWS_PER_STEP}`,
    );
    yield* page;
    last = page[ROWS_PER_STEP - 1];
  }
}

export function isOfNode(database: Database, history: number, path: string | RawBuilder<unknown>): Condition {
  return sql`history = ${history} AND ${compareText(database, 'path', '=', path)}`;
}

/** There must be at least one path. */
export function isOfNodes(database: Database, history: number, paths: readonly string[]): Condition {
  const key = sortKey(database, 'path');
  const given = selectValues(
    database,
    'pin_versions',
    paths.map((path) => ({ path })),
  );
  return sql`history = ${history} AND (${key}) IN (SELECT ${key} FROM (${given}) AS given)`;
}

/** To be called in each transaction that adds, deletes or shrinks versions. */
export async function addToHistoryBytes(transaction: Queries, history: number, bytes: number): Promise<void> {
  await transaction
    .updateTable('pin_histories')
    .set({ bytes: sql`bytes + ${bytes}` })
    .where('id', '=', history)
    .execute();
}
