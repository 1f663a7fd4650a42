/** A node before and after a change, to look at. It is the same whether it comes from the files or from a pinned subtree. */
import type { DecodedView } from './node-data/decoded-view';
import type { AclEntry, HexId, NodeData } from './znode';

export interface FoundVersion {
  state: 'found';
  /** `masked` data has markers in place of its secrets. */
  data: NodeData;
  decoded?: DecodedView | undefined;
  masked?: true | undefined;
  /** Null where it is not known. */
  acl: AclEntry[] | null;
  ephemeralOwner?: HexId | undefined;
}

/** An `unknown` version was not recorded. */
export type ShownVersion = FoundVersion | { state: 'missing' | 'unknown' | 'denied' };

export type VersionPair = Record<'before' | 'after', ShownVersion>;
