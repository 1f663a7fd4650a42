/** What the History screen and the Tree show of the changes in a cluster's files. */
import type { ChangeId, ChangeType, LogPosition } from './history';
import type { AuthoredChange } from './sessions/past-session';
import type { VersionPair } from './version-pair';

export const HISTORY_VIEW_LIMITS = { page: 100, deletedChildren: 200, differences: 1000, bars: 150 };

/** Newest first. */
export interface ChangePage<Entry = AuthoredChange> {
  entries: Entry[];
  hasOlder: boolean;
}

/** Deletes that one session made below a node with no long pause, as a recursive delete does. */
export interface DeleteBurst {
  root: string;
  /** Otherwise only nodes below it were deleted. */
  isRootDeleted: boolean;
  count: number;
  first: LogPosition;
}

export interface OpenedChange<Entry = AuthoredChange> {
  change: Entry;
  /** The start or the end of a session has none. */
  versions?: VersionPair | undefined;
  burst?: DeleteBurst | undefined;
}

/** How many changes of each type fall in each step of time. A type that does not occur is left out. */
export interface ChangeCounts {
  start: number;
  step: number;
  bars: number;
  series: { type: ChangeType; counts: number[] }[];
}

export interface DeletedChildren {
  /** The most recently deleted first. */
  rows: { path: string; deletedAt: number; hadChildren: boolean }[];
  hasMore: boolean;
}

export const DIFFERENCE_KINDS = ['removed', 'added', 'changed', 'acl'] as const;
export type DifferenceKind = (typeof DIFFERENCE_KINDS)[number];

export interface InstantComparison {
  from: LogPosition;
  to: LogPosition;
  /** The first ones, parents before their children. A node whose data and ACL both differ has two kinds. */
  differences: { path: string; kinds: DifferenceKind[] }[];
  /** How many nodes differ. */
  total: number;
  counts: Record<DifferenceKind, number>;
  /** How many nodes were not compared, because their ACLs hide them from the user. */
  hidden: number;
}

/** As in a URL, such as `0x1a2b.0`. */
export function formatChangeId({ zxid, index }: ChangeId): string {
  return `${zxid}.${index}`;
}

/** A zxid alone stands for the first change of its transaction. */
export function parseChangeId(text: string | undefined): ChangeId | undefined {
  const [, zxid, index = 0] = /^(0x[0-9a-f]{1,16})(?:\.(\d{1,9}))?$/.exec(text ?? '') ?? [];
  return zxid === undefined ? undefined : { zxid, index: Number(index) };
}
