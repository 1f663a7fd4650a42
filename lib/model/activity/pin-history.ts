/** The versions that the dashboard keeps of the nodes in a pinned subtree. */
import { MIB } from '../bulk/limits';
import type { VersionPair } from '../version-pair';
import type { HexId, Stat } from '../znode';
import type { PinnedSubtree, TimeRange } from './entry';

export const PIN_HISTORY_LIMITS = {
  /** How long a version is kept after it was replaced. */
  days: 30,
  valueBytes: MIB,
  /** For the values that a subtree has at one moment. */
  subtreeBytes: 16 * MIB,
  /** Each node has limits of its own, so that a busy one cannot crowd out the rest. */
  nodeVersions: 200,
  nodeBytes: 8 * MIB,
  pinBytes: 64 * MIB,
  /** Where the pins of a cluster could take more than this together, each gets an equal share. */
  clusterBytes: 512 * MIB,
};

/**
 * `found` is a node that was not seen to change: it was there when the subtree was pinned, or can be read again.
 * `hidden` is one that an ACL keeps from the dashboard, and `pruned` stands for a node's oldest versions.
 */
export const PINNED_VERSION_TYPES = ['found', 'create', 'setData', 'setAcl', 'delete', 'hidden', 'pruned'] as const;
export type PinnedVersionType = (typeof PINNED_VERSION_TYPES)[number];

/** Why a version has no data. A `missed` node was deleted before it could be read. */
export const OMISSIONS = ['tooLarge', 'noRoom', 'missed', 'hidden', 'pruned'] as const;
export type Omission = (typeof OMISSIONS)[number];

/** Why a node could not be restored as it is now. */
export const UNRESTORABLE_REASONS = ['digestHidden', 'denied', 'dataNotKept', 'aclNotRead'] as const;
export type UnrestorableReason = (typeof UNRESTORABLE_REASONS)[number];

/** A version of a node, without its content. */
export interface PinnedChange {
  id: number;
  type: PinnedVersionType;
  /** ZooKeeper's own time of a create or a write. For the other types, when the dashboard noticed. */
  time: number;
  /** Set if it came about between these times, while nobody was watching. */
  unseen?: TimeRange | undefined;
  /** How many writes just before it were never read, at least. */
  skipped: number;
  omitted: Omission | null;
  /** Set if a user of this dashboard made the change. */
  user: string | null;
  /** For a deletion or a hidden node, the last that was seen. */
  stat: Pick<Stat, 'mzxid' | 'mtime' | 'version' | 'dataLength' | 'ephemeralOwner'> | null;
}

export interface PinnedNodeHistory {
  /** The pin that the node lies within. One that keeps values is preferred. */
  pin: Pick<PinnedSubtree, 'path' | 'history'> | null;
  /** Newest first. */
  changes: PinnedChange[];
}

/** A pinned subtree as it was after one look at it. */
export interface PinnedState {
  history: number;
  reading: number;
}

/** A recursive delete, or what looks like one. */
export interface PinnedDeleteBurst {
  root: string;
  /** Otherwise only nodes below it were deleted. */
  isRootDeleted: boolean;
  count: number;
  /** From before its first delete. */
  state: PinnedState;
}

export interface OpenedPinnedChange {
  versions: VersionPair;
  /** The states in which the node had those versions. One that was not kept in full has none. */
  states: Partial<Record<keyof VersionPair, PinnedState | undefined>>;
  burst?: PinnedDeleteBurst | undefined;
  /** The whole pinned subtree just before the change, if that is kept and the user may see it. */
  pinBefore?: { root: string; state: PinnedState } | undefined;
}

/** Names a change in a URL, for an activity entry, which knows only the mzxid that the node had. */
export function pinnedChangeName(mzxid: HexId, isDeletion: boolean): string {
  return `${isDeletion ? 'deleted' : 'written'}-${mzxid}`;
}

/** `name` is a change's id, or what `pinnedChangeName` gave. Later changes of ACL share a write's mzxid. */
export function findPinnedChange(newestFirst: readonly PinnedChange[], name: string): PinnedChange | undefined {
  return newestFirst.findLast(
    ({ id, type, stat }) =>
      type !== 'pruned' && (name === `${id}` || (stat && name === pinnedChangeName(stat.mzxid, type === 'delete'))),
  );
}
