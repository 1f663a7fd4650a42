/** Lists the changes in the segments of an index, and tells what each did to its node. */
import { CHANGE_TYPES, type Change, type ChangeId, type ChangeType, type Instant } from '../../model/history';
import { STAT } from './files/snapshot-file';
import { NONE } from './index/int-table';
import { dataOf } from './index/logged-data';
import { aclOf, NodeRecord } from './index/node-record';
import { CHANGE, FLAG, NODE, type Segment, TYPE } from './index/segment';
import type { ChangeDetails, ChangeFilter, NodeVersion } from './types';

const CAUSES = ['sessionClosed', 'sessionExpired', 'cleanup'] as const;

export function withChroot(chroot: string, path: string): string {
  return (path === '/' ? chroot : chroot + path) || '/';
}

export function* listChanges(segments: readonly Segment[], chroot: string, filter: ChangeFilter): Generator<Change> {
  for (const segment of filter.newestFirst ? segments.toReversed() : segments) {
    for (const change of matchingChanges(segment, chroot, filter)) yield describeChange(segment, chroot, change);
  }
}

/** The rows of the segment's changes that pass the filter. */
export function* matchingChanges(segment: Segment, chroot: string, filter: ChangeFilter): Generator<number> {
  const { start, end } = rangeOf(segment, filter);
  const passes = changeTest(segment, chroot, filter);
  if (!passes) return;
  const { path, recursive, newestFirst } = filter;
  if (path !== undefined && !recursive) {
    const newestToOldest = changesOfNode(segment, segment.findNode(withChroot(chroot, path)), start, end);
    for (const change of newestFirst ? newestToOldest : [...newestToOldest].reverse()) if (passes(change)) yield change;
    return;
  }
  const step = newestFirst ? -1 : 1;
  for (let change = newestFirst ? end - 1 : start; change >= start && change < end; change += step)
    if (passes(change)) yield change;
}

export function describeChange(segment: Segment, chroot: string, change: number): Change {
  const { changes, transactions } = segment;
  const transaction = changes.get(change, CHANGE.transaction);
  const node = changes.get(change, CHANGE.node);
  const type = CHANGE_TYPES[segment.typeOf(change)] as ChangeType;
  const { zxid, time } = transactions.positionOf(transaction);
  const isFirst = change === 0 || changes.get(change - 1, CHANGE.transaction) !== transaction;
  const described: Change = {
    zxid,
    index: isFirst ? 0 : change - segment.changeCountOf(transaction),
    time,
    type,
    path: node === NONE ? null : segment.pathOf(node).slice(chroot.length) || '/',
    session: segment.sessionIdOf(transactions.sessionOf(transaction)),
  };
  const cause = CAUSES.find((name) => segment.hasFlag(change, FLAG[name]));
  if (cause) described.cause = cause;
  if (type === 'setData' || type === 'setAcl') described.version = changes.get(change, CHANGE.value);
  if (type === 'setData' || type === 'create')
    described.dataLength = Math.max(changes.get(change, CHANGE.dataLength), 0);
  if (transaction >= segment.unconfirmedFrom) described.isUnconfirmed = true;
  return described;
}

export function detailsOf(
  segments: readonly Segment[],
  chroot: string,
  { zxid, index }: ChangeId,
): ChangeDetails | undefined {
  const segment = segments.find(({ lastZxid, transactions }) => transactions.length > 0 && lastZxid >= BigInt(zxid));
  if (!segment) return undefined;
  const transaction = segment.transactions.countUpTo(BigInt(zxid) - 1n);
  const row = segment.changeCountOf(transaction) + index;
  const isThere =
    segment.transactions.zxidOf(transaction) === BigInt(zxid) &&
    index >= 0 &&
    row < segment.changeCountOf(transaction + 1);
  if (!isThere || !changeTest(segment, chroot, {})?.(row)) return undefined;

  const change = describeChange(segment, chroot, row);
  const node = segment.changes.get(row, CHANGE.node);
  if (node === NONE) return { change, before: undefined, after: undefined };
  const versionAfter = transaction >= segment.exactFrom ? exactVersion : loggedVersion;
  return {
    change,
    before: change.type === 'create' ? null : versionAfter(segment, node, row),
    after: versionAfter(segment, node, row + 1),
  };
}

function exactVersion(segment: Segment, node: number, changeCount: number): NodeVersion {
  const record = new NodeRecord(segment);
  return record.load(node, changeCount) ? record.toNode() : null;
}

/** Where there is no exact tree, the node's own earlier changes may still give its data and its ACL. */
function loggedVersion(segment: Segment, node: number, changeCount: number): NodeVersion {
  const found: { data?: Buffer | null; acl?: ReturnType<typeof aclOf> } = {};
  let change = segment.lastChangeOf(node, changeCount);
  if (change !== NONE && segment.typeOf(change) === TYPE.delete) return null;
  while (change !== NONE && segment.typeOf(change) !== TYPE.delete) {
    const type = segment.typeOf(change);
    if (type !== TYPE.setAcl && found.data === undefined) found.data = copyOf(dataOf(segment, change));
    if (type !== TYPE.setData) found.acl ??= aclOf(segment, change);
    if (type === TYPE.create) break;
    change = segment.changes.get(change, type === TYPE.setData ? CHANGE.anchor : CHANGE.previous);
  }
  // The snapshot has the rest, unless its copy of the node is from later on.
  const record = new NodeRecord(segment);
  if (change === NONE && segment.snapshot && record.load(node, 0)) {
    const { zxid } = segment.snapshot;
    const isFromBefore = (field: number) => record.stat.getBigUint64(field) <= zxid;
    if (found.data === undefined && isFromBefore(STAT.mzxid)) found.data = copyOf(record.data);
    if (isFromBefore(STAT.czxid) && record.stat.getInt32(STAT.aversion) === 0) found.acl ??= record.acl;
  }
  return found.data === undefined ? undefined : { ...found, data: found.data };
}

const copyOf = (data: Buffer | null) => data && Buffer.from(data);

function* changesOfNode(segment: Segment, node: number, start: number, end: number): Generator<number> {
  for (
    let change = segment.lastChangeOf(node, end);
    change >= start;
    change = segment.changes.get(change, CHANGE.previous)
  )
    yield change;
}

/** The rows that the filter's zxids and its place in a listing allow. */
function rangeOf(segment: Segment, { since, until, after, newestFirst }: ChangeFilter): { start: number; end: number } {
  const countUpTo = (zxid: bigint) => segment.changeCountOf(segment.transactions.countUpTo(zxid));
  let start = since && 'zxid' in since ? countUpTo(BigInt(since.zxid) - 1n) : 0;
  let end = until && 'zxid' in until ? countUpTo(BigInt(until.zxid)) : segment.changes.length;
  if (after) {
    const [first, next] = [countUpTo(BigInt(after.zxid) - 1n), countUpTo(BigInt(after.zxid))];
    if (newestFirst) end = Math.min(end, first + after.index, next);
    else start = Math.max(start, Math.min(first + after.index + 1, next));
  }
  return { start, end };
}

/** Undefined if no change of this segment can pass. */
function changeTest(segment: Segment, chroot: string, filter: ChangeFilter): ((change: number) => boolean) | undefined {
  const { changes, transactions } = segment;
  const root = segment.findNode(withChroot(chroot, filter.path ?? '/'));
  const session = filter.session === undefined ? undefined : segment.findSession(filter.session);
  if (session === NONE || (root === NONE && filter.path !== undefined)) return undefined;
  const types = (filter.types ?? CHANGE_TYPES).reduce((bits, type) => bits | (1 << TYPE[type]), 0);
  const [since, until] = [
    timeOf(filter.since) ?? Number.NEGATIVE_INFINITY,
    timeOf(filter.until) ?? Number.POSITIVE_INFINITY,
  ];
  return (change) => {
    if ((types & (1 << segment.typeOf(change))) === 0) return false;
    const transaction = changes.get(change, CHANGE.transaction);
    if (session !== undefined && transactions.sessionOf(transaction) !== session) return false;
    const time = transactions.timeOf(transaction);
    if (time < since || time > until) return false;
    let node = changes.get(change, CHANGE.node);
    if (node === NONE) return filter.path === undefined;
    while (node !== root && node !== NONE) node = segment.nodes.get(node, NODE.parent);
    return node !== NONE;
  };
}

const timeOf = (instant: Instant | undefined) => (instant && 'time' in instant ? instant.time : undefined);
