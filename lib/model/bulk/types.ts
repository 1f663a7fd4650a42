import type { Problem } from '../problems';

export type BulkKind = 'delete' | 'copy' | 'move' | 'import' | 'promote';

/** What a copy or an import does with a node that is already there. Either way, missing children are added. */
export type Existing = 'skip' | 'overwrite';

/** `to` is the new path of `from` itself, not that of its parent. */
export interface Transfer {
  from: string;
  to: string;
}

/** An exact count, and the first few of the paths. */
export interface Tally {
  count: number;
  sample: string[];
}

/** Why a node is left out. */
export type SkipReason =
  /** It belongs to a session. */
  | 'ephemeral'
  /** An ACL forbids reading or changing it. */
  | 'denied'
  /** Its ACL cannot be read in full, so it cannot be copied. */
  | 'hiddenAcl'
  /** It is in `/zookeeper`. */
  | 'protected'
  /** It exists with other contents, and the choice was to skip such nodes. */
  | 'exists'
  /** It stays because a node below it does, or cannot be created because its parent is not. */
  | 'blocked'
  /** For undo: someone has changed it since. */
  | 'newer';

/** Only the reasons that occur. */
export type Skipped = Partial<Record<SkipReason, Tally>>;

export interface Counts {
  created: number;
  changed: number;
  deleted: number;
}

export interface Summary {
  created: Tally;
  changed: Tally;
  /** Those of the changed nodes that get another ACL. */
  aclChanged: Tally;
  deleted: Tally;
  unchanged: number;
  skipped: Skipped;
  /** Whether it is one transaction, and so happens entirely or not at all. */
  atomic: boolean;
}

export type Undoability = 'yes' | 'tooLarge' | 'hiddenAcl';

export interface Preview extends Summary {
  /** What `bulk.start` takes. The job gets the same id. */
  id: string;
  undoable: Undoability;
}

export interface Report {
  /** `stopped` comes with a problem. */
  ending: 'done' | 'cancelled' | 'stopped';
  problem?: Problem | undefined;
  done: Counts;
  /** Nodes that someone else deleted first. */
  gone: number;
  /** Planned, and not carried out. */
  remaining: Tally;
  /** In a batch whose reply was lost, when there was no finding out what became of it. */
  uncertain: Tally;
  /** Nodes that still have the temporary ACL under which they were written. */
  unsettled: Tally;
  /** Config files whose history could not follow their new ACL. */
  unprotected: Tally;
  skipped: Skipped;
}

/** In nodes. */
export interface Progress {
  done: number;
  total: number;
}

export interface Job {
  id: string;
  kind: BulkKind | 'undo';
  user: string;
  paths: string[];
  startedAt: number;
  progress: Progress;
  /** Undefined while it runs. */
  report?: Report | undefined;
  /** What `undo.start` takes, once it has ended and if it changed something that was saved. */
  undo?: UndoHandle | undefined;
}

/** The paths come along so that they can be checked before the store is read. They must be the change's own. */
export interface UndoHandle {
  id: string;
  paths: string[];
}

export interface UndoableChange extends UndoHandle {
  kind: BulkKind | 'set' | 'acl';
  user: string;
  at: number;
  /** How many nodes it touched. */
  nodes: number;
  /** `busy` while it is being made or undone. */
  state: 'ready' | 'busy' | 'undone';
}
