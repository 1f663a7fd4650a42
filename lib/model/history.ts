/** The past of a tree, as ZooKeeper's snapshots and transaction logs record it. */
import type { ErrorInfo } from './errors';
import { type HexId, hexOf } from './znode';

export const NODE_CHANGE_TYPES = ['create', 'setData', 'setAcl', 'delete'] as const;
export const CHANGE_TYPES = [...NODE_CHANGE_TYPES, 'createSession', 'closeSession'] as const;
export type ChangeType = (typeof CHANGE_TYPES)[number];

/**
 * A moment that a user asks for. A zxid means just after the last transaction up to that one, and a time means just
 * before the first transaction that is later.
 */
export type Instant = { zxid: HexId } | { time: number };

/** A transaction. Its time is the leader's clock, which can go backwards, so only zxids give the order. */
export interface LogPosition {
  zxid: HexId;
  time: number;
}

/** Both ends are included. */
export interface LogSpan {
  from: LogPosition;
  to: LogPosition;
}

export interface ChangeId {
  zxid: HexId;
  /** Its place among the changes of its transaction, from 0. */
  index: number;
}

/** One effect of a transaction. A multi has several, and so has the end of a session that owned znodes. */
export interface Change extends ChangeId, LogPosition {
  type: ChangeType;
  /** Null for the start or the end of a session. */
  path: string | null;
  /** Null if the server acted by itself. */
  session: HexId | null;
  /** Set where no client asked for it: a session ended, or the server removed an empty container or a TTL node. */
  cause?: 'sessionClosed' | 'sessionExpired' | 'cleanup' | undefined;
  /** The version that a `setData` or a `setAcl` gave. */
  version?: number | undefined;
  /** The size of the data that a `create` or a `setData` wrote. */
  dataLength?: number | undefined;
  /** It was logged just before a change of leader, and nothing shows that it was committed. */
  isUnconfirmed?: boolean | undefined;
}

/** What a set of files can answer. */
export interface Coverage {
  /** The spans in which the tree is known at every instant, oldest first. */
  trees: LogSpan[];
  /** The spans whose changes can be listed. They reach further, since listing needs no snapshot. */
  changes: LogSpan[];
  /** Damaged, missing and foreign files, and transactions that may not have happened. Every answer should show them. */
  notes: ErrorInfo[];
}

/** The screens that show a past instant if their URL has `at`. Each is at the path of its name. */
export const PAST_SCREENS = ['systems', 'tree', 'config', 'slots', 'services', 'locks'] as const;
export type PastScreen = (typeof PAST_SCREENS)[number];

/** The instant just before a transaction. */
export function instantBefore(zxid: HexId): { zxid: HexId } {
  return { zxid: hexOf(BigInt(zxid) - 1n) };
}
