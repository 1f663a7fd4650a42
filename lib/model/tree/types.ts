import type { UndoHandle } from '../bulk/types';
import type { ErrorInfo } from '../errors';
import type { DecodedView } from '../node-data/decoded-view';
import type { AclEntry, HexId, NodeData, Permission, Stat } from '../znode';

/** Children travel in pages of this many rows. */
export const CHILD_PAGE_SIZE = 100;

export const MAX_CHILD_FILTER_LENGTH = 1000;

/** `matching` counts the children that pass the filter; pages and positions count among those. */
export type ChildListSummary = { state: 'listed'; total: number; matching: number } | { state: 'missing' | 'denied' };

export interface ChildRow {
  name: string;
  denied: boolean;
  /** Null where the server withholds it, and for a node that has just gone. */
  stat: Pick<Stat, 'mzxid' | 'pzxid' | 'cversion' | 'ephemeralOwner' | 'dataLength' | 'numChildren'> | null;
  /** For a node that only lies above the user's subtrees: how many of its children lead to them. */
  visibleChildCount?: number;
}

/** An ACL or stat is null where the server withholds it. `masked` data has markers in place of its secrets. */
export type NodeView =
  | {
      state: 'found';
      data: NodeData;
      decoded?: DecodedView | undefined;
      stat: Stat;
      acl: AclEntry[] | null;
      masked?: true | undefined;
    }
  | { state: 'denied'; stat: Stat | null; acl: AclEntry[] | null }
  | { state: 'missing' };

/** With the permissions that its ACL does not give Zoodeck. */
export type NodeViewWithPermissions = NodeView & { refused: Permission[] };

/** What a change is based on. The version alone is not enough: a node created again starts at 0 once more. */
export interface NodeVersion {
  czxid: HexId;
  version: number;
}

/** A `gap` marks a disconnect: what happened during it is never reported. `at` is by the dashboard's clock. */
export type WatchEventEntry = { id: number; at: number } & (
  | { type: 'created' | 'changed' | 'deleted'; path: string }
  | { type: 'gap' }
);

export interface WatchEventFeed {
  /** When it began to listen. */
  since: number;
  /** Newest first. */
  entries: WatchEventEntry[];
  /** How many older entries no longer fit. */
  skipped: number;
  /** Whether the subtree could not be watched, so that no entries come. */
  isRefused: boolean;
}

/** The largest subtree whose events are followed on a server that needs watches on each node for that. */
export const MAX_EMULATED_FEED_NODES = 10_000;

/** How far a recursive change would reach. */
export interface AclChangeScope {
  nodes: number;
  /** Of those, the ones whose children cannot be listed. */
  unreadable: number;
}

/** Every node that was found is in exactly one of `changed`, `gone`, `failed` and `untouched`. */
export interface AclChangeReport {
  changed: number;
  /** Deleted by someone else meanwhile. */
  gone: number;
  /** A lost reply is among these, as CONNECTION_LOSS. */
  failed: { path: string; error: ErrorInfo }[];
  /** Not tried, because the work stopped. */
  untouched: number;
  /** Nodes whose children, if they have any, could not be listed and were left alone. */
  unreadable: string[];
  /** Config files whose history could not be given the new protection. */
  historyAclNotUpdated: string[];
  undo: UndoHandle | undefined;
}

export function isSameNodeVersion(a: NodeVersion, b: NodeVersion): boolean {
  return a.czxid === b.czxid && a.version === b.version;
}
