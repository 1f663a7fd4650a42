/** Follows the ACLs that a path has had, through the columns of the index. What the files do not tell counts as closed. */
import { withChroot } from '@/lib/admin/history/changes';
import { NONE } from '@/lib/admin/history/index/int-table';
import { aclOf, NodeRecord } from '@/lib/admin/history/index/node-record';
import { CHANGE, NODE, type Segment, TYPE } from '@/lib/admin/history/index/segment';
import type { History } from '@/lib/admin/history/types';
import { memoizeByObject } from '@/lib/live';
import type { Acl } from '@/lib/model/znode';

/** Later than every zxid. */
const NEVER = 1n << 64n;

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
    const closed = findLastClosed(segment, serverPath, later);
    if (closed?.endedBy === NONE) return later ? startOf(later, segment) : NEVER;
    if (closed) return segment.transactions.zxidOf(segment.changes.get(closed.endedBy, CHANGE.transaction));
    later = segment;
  }
  // The index does not know what became of the ACLs of an older tree.
  return later ? (later.snapshot?.zxid ?? later.transactions.zxidOf(0) - 1n) : NEVER;
}

/** The last time in the segment that the path was closed, with the change that ended it, or `NONE` if none did. */
function findLastClosed(segment: Segment, path: string, later: Segment | undefined): { endedBy: number } | undefined {
  const node = segment.findNode(path);
  if (node === NONE) return undefined;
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
  return isNew || wasOpenAtStart(segment, path, endedBy, later) ? undefined : { endedBy };
}

/** `first` is the node's first change in the segment other than a `setData`. */
function wasOpenAtStart(segment: Segment, path: string, first: number, later: Segment | undefined): boolean {
  if (!segment.snapshot) {
    const next = first === NONE && later ? snapshotNode(later, path, segment.lastZxid) : undefined;
    return next?.aversion === 0 && next.isOpen;
  }
  // The snapshot may have been written after this change, and so have its ACL.
  const mayBeAhead =
    first !== NONE &&
    segment.typeOf(first) === TYPE.setAcl &&
    segment.changes.get(first, CHANGE.transaction) < segment.exactFrom;
  return !mayBeAhead && (snapshotNode(segment, path, segment.snapshot.zxid)?.isOpen ?? false);
}

/** Undefined unless the snapshot has the node, and it was created by then. */
function snapshotNode(segment: Segment, path: string, createdBy: bigint) {
  const [node, record] = [segment.findNode(path), recordOf(segment)];
  if (node === NONE || !record.load(node, 0)) return undefined;
  const { czxid, aversion } = record.describe().stat;
  return BigInt(czxid) <= createdBy ? { aversion, isOpen: isWorldReadable(record.acl) } : undefined;
}

function givesOpenAcl(segment: Segment, change: number): boolean {
  const [known, acl] = [openAclsOf(segment), segment.newAcls.get(change) ?? segment.changes.get(change, CHANGE.value)];
  const isOpen = known.get(acl) ?? isWorldReadable(aclOf(segment, change));
  known.set(acl, isOpen);
  return isOpen;
}

function startOf({ snapshot }: Segment, { lastZxid }: Segment): bigint {
  return snapshot && snapshot.zxid >= lastZxid ? snapshot.zxid : lastZxid + 1n;
}

const recordOf = memoizeByObject((segment: Segment) => new NodeRecord(segment));
const openAclsOf = memoizeByObject((_: Segment) => new Map<number, boolean>());
