export const MIB = 2 ** 20;

/** The limits of one bulk change, which is planned in memory. */
export const BULK_LIMITS = { roots: 1000, nodes: 250_000, bytes: 256 * MIB };

/** A sequence counter rises one step at a time. This is the most steps for one change. */
export const MAX_COUNTER_STEPS = 1_000_000;

/** So does a data version: the most steps for one node, and for one change. */
export const VERSION_STEP_LIMITS = { node: 1000, change: 1_000_000 };

/** `changeBytes` is for one change. The others are for a cluster, whose oldest changes are dropped first. */
export const UNDO_LIMITS = { changeBytes: 64 * MIB, changes: 200, bytes: 256 * MIB, days: 7 };

export interface ImportLimits {
  /** It applies to the file, and again to what the file unzips to. */
  bytes: number;
  nodes: number;
  /** For a file of which only a subtree is kept. That subtree is held to the other limits. */
  searchedBytes?: number;
}

/** The dashboard holds an upload in the memory that all of its users share. */
export const UPLOAD_LIMITS = { ...BULK_LIMITS, bytes: 64 * MIB, searchedBytes: 1024 * MIB } satisfies ImportLimits;

/** The limits for another tool's file, which can describe a deep tree in few bytes, or may have to be read as one text. */
export const THIRD_PARTY_FORMAT_LIMITS = { depth: 1000, bytes: 256 * MIB };

/** The longest text of one node in a file. */
export const MAX_NODE_TEXT_LENGTH = 32 * MIB;
