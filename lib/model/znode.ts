/** A zxid or a session id as ZooKeeper's own tools print it, such as `0x10000001a`. 64 bits do not fit a number. */
export type HexId = string;

export interface Stat {
  czxid: HexId;
  mzxid: HexId;
  pzxid: HexId;
  /** Milliseconds since the epoch, by the leader's clock. */
  ctime: number;
  mtime: number;
  version: number;
  cversion: number;
  aversion: number;
  /** Null for a node that no session owns. */
  ephemeralOwner: HexId | null;
  dataLength: number;
  numChildren: number;
}

/** Null data differs from empty data, and some readers crash on null. */
export type NodeData = Uint8Array | null;

export const PERMISSIONS = ['read', 'write', 'create', 'delete', 'admin'] as const;
export type Permission = (typeof PERMISSIONS)[number];

export interface AclEntry {
  scheme: string;
  id: string;
  permissions: readonly Permission[];
}

export type Acl = readonly AclEntry[];

export const OPEN_ACL: Acl = [{ scheme: 'world', id: 'anyone', permissions: PERMISSIONS }];

/** The server replaces `auth` with the session's own identities, so this lets nobody else in. */
export const CREATOR_ACL_ENTRY: AclEntry = { scheme: 'auth', id: '', permissions: PERMISSIONS };

export function hexOf(id: bigint): HexId {
  return `0x${id.toString(16)}`;
}

export function compareHexIds(a: HexId, b: HexId): number {
  return Math.sign(Number(BigInt(a) - BigInt(b)));
}

export function isSameBytes(a: NodeData, b: NodeData): boolean {
  if (a === b) return true;
  return a !== null && b !== null && a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** Whether two reads saw the same node under the same ACL. */
export function isSameAclVersion(a: Stat, b: Stat): boolean {
  return a.czxid === b.czxid && a.aversion === b.aversion;
}
