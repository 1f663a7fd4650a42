/** Follows the ACLs that a path has had, through the columns of the index. What the files do not tell counts as closed. */
import { withChroot } from '@/lib/admin/history/changes';
import { STAT } from '@/lib/admin/history/files/snapshot-file';
import { IntTable, NONE } from '@/lib/admin/history/index/int-table';
import { aclOf, NodeRecord } from '@/lib/admin/history/index/node-record';
import { CHANGE, NODE, type Segment, TYPE } from '@/lib/admin/history/index/segment';
import type { History } from '@/lib/admin/history/types';
import { memoizeByObject } from '@/lib/live';
import type { Acl } from '@/lib/model/znode';

/** Later than every zxid. */
const NEVER = 1n << 64n;
const NO_ROW = 2 ** 31 - 2;
/** By node: one more than its first readable row, or 0 if that has to be worked out. */
const KNOWN = { rowAfter: 0 } as const;

export function isWorldReadable(acl: Acl): boolean {
  return acl.some(
    ({ scheme, id, permissions }) => `${scheme}:${id}` === 'world:anyone' && permissions.includes('read'),
  );
}

/** The transaction after which everyone could read whatever was at `path`, without a break up to the end of the files. */
export function readableSince({ segments, chroot }: History, path: string): bigint {
  const serverPath = withChroot(chroot, path);
  let later: Segment | undefined;
  for (const segment of segments.toReversed()) {
    const node = segment.findNode(serverPath);
    const closed = node === NONE ? undefined : findLastClosed(segment, node, later);
    if (closed?.endedBy === NONE) return later ? startOf(later) : NEVER;
    if (closed) return segment.transactions.zxidOf(segment.changes.get(closed.endedBy, CHANGE.transaction));
    later = segment;
  }
  // The index does not know what became of the ACLs of an older tree.
  return later ? startOf(later) : NEVER;
}

/** The same for each node of a segment, as the row of its changes from which that holds. It is valid until a refresh. */
export function firstReadableRows(history: History, segment: Segment): (node: number) => number {
  if (segment !== history.segments.at(-1)) {
    return (node) => {
      const since = readableSince(history, segment.pathOf(node).slice(history.chroot.length) || '/');
      return segment.changeCountOf(segment.transactions.countUpTo(since));
    };
  }
  const known = knownRowsOf(segment);
  return (node) => {
    if (known.get(node, KNOWN.rowAfter) === 0) known.set(node, KNOWN.rowAfter, firstRowInNewest(segment, node) + 1);
    return known.get(node, KNOWN.rowAfter) - 1;
  };
}

function firstRowInNewest(segment: Segment, node: number): number {
  const closed = findLastClosed(segment, node, undefined);
  if (!closed) return 0;
  if (closed.endedBy === NONE) return NO_ROW;
  return segment.changeCountOf(segment.changes.get(closed.endedBy, CHANGE.transaction) + 1);
}

/** A chart asks about every node each time that the files grow, so only the nodes that were written are forgotten. */
function knownRowsOf(segment: Segment) {
  const { changes, nodes, exactFrom } = segment;
  const scratch = scratchOf(segment);
  if (scratch.known?.exactFrom !== exactFrom)
    scratch.known = { rows: new IntTable(KNOWN), upTo: changes.length, exactFrom };
  const { known } = scratch;
  while (known.rows.length < nodes.length) known.rows.add();
  for (; known.upTo < changes.length; known.upTo++) {
    const node = changes.get(known.upTo, CHANGE.node);
    if (node !== NONE) known.rows.set(node, KNOWN.rowAfter, 0);
  }
  return known.rows;
}

/** The last time in the segment that the path was closed, with the change that ended it, or `NONE` if none did. */
function findLastClosed(segment: Segment, node: number, later: Segment | undefined): { endedBy: number } | undefined {
  const { changes } = segment;
  let endedBy = NONE;
  let hasEarlierWrites = false;
  for (let change = segment.nodes.get(node, NODE.lastChange); change !== NONE; ) {
    const anchor = changes.get(change, CHANGE.anchor);
    hasEarlierWrites = anchor === NONE;
    if (hasEarlierWrites) break;
    if (segment.typeOf(anchor) !== TYPE.delete && !givesOpenAcl(segment, anchor)) return { endedBy };
    endedBy = anchor;
    change = changes.get(anchor, CHANGE.previous);
  }
  const isNew = endedBy !== NONE && !hasEarlierWrites && segment.typeOf(endedBy) === TYPE.create;
  return isNew || wasOpenAtStart(segment, node, endedBy, later) ? undefined : { endedBy };
}

/** `first` is the node's first change in the segment other than a `setData`. */
function wasOpenAtStart(segment: Segment, node: number, first: number, later: Segment | undefined): boolean {
  if (!segment.snapshot) {
    if (first !== NONE || !later) return false;
    const next = loadFromSnapshot(later, later.findNode(segment.pathOf(node)), segment.lastZxid);
    return next?.stat.getInt32(STAT.aversion) === 0 && hasOpenAcl(later, next);
  }
  // The snapshot may have been written after this change, and so have its ACL.
  const mayBeAhead =
    first !== NONE &&
    segment.typeOf(first) === TYPE.setAcl &&
    segment.changes.get(first, CHANGE.transaction) < segment.exactFrom;
  const record = mayBeAhead ? undefined : loadFromSnapshot(segment, node, segment.snapshot.zxid);
  return record !== undefined && hasOpenAcl(segment, record);
}

/** Undefined unless the snapshot has the node, and it was created by then. */
function loadFromSnapshot(segment: Segment, node: number, createdBy: bigint): NodeRecord | undefined {
  const { record } = scratchOf(segment);
  return node !== NONE && record.load(node, 0) && record.stat.getBigUint64(STAT.czxid) <= createdBy
    ? record
    : undefined;
}

function hasOpenAcl(segment: Segment, record: NodeRecord): boolean {
  const { isOpenInSnapshot } = scratchOf(segment);
  const key = record.snapshotAclKey;
  if (!isOpenInSnapshot.has(key)) isOpenInSnapshot.set(key, isWorldReadable(record.acl));
  return isOpenInSnapshot.get(key) === true;
}

function givesOpenAcl(segment: Segment, change: number): boolean {
  const { isOpenInLog } = scratchOf(segment);
  const acl = segment.newAcls.get(change) ?? segment.changes.get(change, CHANGE.value);
  isOpenInLog[acl] ??= isWorldReadable(aclOf(segment, change));
  return isOpenInLog[acl];
}

/** The instant just before its first change. */
function startOf({ snapshot, transactions }: Segment): bigint {
  return snapshot?.zxid ?? transactions.zxidOf(0) - 1n;
}

/** A million nodes share a few ACLs, so each is read once. */
const scratchOf = memoizeByObject((segment: Segment) => ({
  record: new NodeRecord(segment),
  isOpenInSnapshot: new Map<number, boolean>(),
  isOpenInLog: [] as boolean[],
  known: undefined as { rows: IntTable; upTo: number; exactFrom: number } | undefined,
}));
