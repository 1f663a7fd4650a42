/** From 3.6 on, each transaction carries a digest of the tree after it: the sum of a CRC-32 of each node. */
import type { ErrorInfo } from '../../../model/errors';
import { JuteCursor, viewOf } from '../files/jute-cursor';
import { STAT, STAT_BYTES, statOffsetOf } from '../files/snapshot-file';
import { TransactionParser } from '../files/transaction-parser';
import { isSameRange, PREFETCH_BATCH } from './byte-strings';
import { crc32 } from './crc32';
import { NONE } from './int-table';
import { NodeRecord } from './node-record';
import { prefetchNodes } from './prefetch-nodes';
import { CHANGE, NODE, type Segment } from './segment';

/** Failed transactions have no digest, and a server with digests switched off has none at all. */
const MAX_LOOK_BACK = 10_000;
const OWN_SUBTREE = viewOf(Buffer.from('/zookeeper/'));

/** Compares the tree after the first `count` transactions with the digest that the server logged for it. */
export function checkDigest(segment: Segment, count: number): 'matches' | 'differs' | 'none' {
  const logged = loggedDigest(segment, count);
  if (logged === undefined) return 'none';
  return digestOf(segment, segment.changeCountOf(count)) === logged ? 'matches' : 'differs';
}

/** Older servers log no digest, but the logs of one server seldom fit the snapshot of another. */
export function misfitNotes({ lastMisfit, exactFrom, transactions }: Segment): ErrorInfo[] {
  return lastMisfit < exactFrom
    ? []
    : [{ code: 'HISTORY_MISFIT', details: { zxid: transactions.positionOf(lastMisfit).zxid } }];
}

export function digestOf(segment: Segment, changeCount: number): bigint {
  const { nodes, changes, paths, snapshotCursor } = segment;
  const record = new NodeRecord(segment);
  let [sum, carried] = [0, 0n];

  function add(node: number, isAsInSnapshot: boolean): void {
    const view = paths.viewOf(node);
    const start = paths.startOf(node);
    const length = paths.lengthOf(node);
    if (length >= OWN_SUBTREE.byteLength && isSameRange(view, start, OWN_SUBTREE, 0, OWN_SUBTREE.byteLength)) return;
    if (isAsInSnapshot)
      sum += crcOfStored(snapshotCursor.view, nodes.get(node, NODE.snapshotOffset), crc32(view, start, length));
    else if (record.load(node, changeCount))
      sum += crcOfStat(record.stat, 0, record.crcOfData(crc32(view, start, length)));
    if (sum > 2 ** 52) [sum, carried] = [0, carried + BigInt(sum)];
  }

  // The changed nodes come in the order of their last changes, so that the logs are read from start to end.
  const isLast = new Uint8Array(changeCount);
  for (let node = 0; node < nodes.length; node++) {
    const change = segment.lastChangeOf(node, changeCount);
    if (change !== NONE) isLast[change] = 1;
    else if (nodes.get(node, NODE.snapshotOffset) > 0) add(node, nodes.get(node, NODE.lastChildChange) === NONE);
  }
  const batch = new Int32Array(PREFETCH_BATCH);
  for (let change = 0; change < changeCount; ) {
    let count = 0;
    for (; change < changeCount && count < batch.length; change++) {
      if (isLast[change]) batch[count++] = changes.get(change, CHANGE.node);
    }
    prefetchNodes(segment, batch.slice(0, count));
    for (let at = 0; at < count; at++) add(batch[at] as number, false);
  }
  return BigInt.asUintN(64, carried + BigInt(sum));
}

/** Most nodes are as the snapshot has them, and need no `NodeRecord`. `offset` is that of the data's length. */
function crcOfStored(snapshot: DataView, offset: number, crcOfPath: number): number {
  const crc = crc32(snapshot, offset + 4, Math.max(snapshot.getInt32(offset), 0), crcOfPath);
  return crcOfStat(snapshot, statOffsetOf(snapshot, offset), crc);
}

/** The digest takes a stat's fields in another order than a snapshot. */
function crcOfStat(view: DataView, stat: number, previous: number): number {
  let crc = crc32(view, stat + STAT.czxid, STAT.ctime - STAT.czxid, previous);
  crc = crc32(view, stat + STAT.pzxid, STAT_BYTES - STAT.pzxid, crc);
  return crc32(view, stat + STAT.ctime, STAT.pzxid - STAT.ctime, crc) >>> 0;
}

function loggedDigest({ transactions, snapshot }: Segment, count: number): bigint | undefined {
  const zxid = count > 0 ? transactions.zxidOf(count - 1) : snapshot?.zxid;
  if (snapshot?.digest && snapshot.digest.zxid === zxid) return snapshot.digest.value;
  const parser = new TransactionParser();
  for (let transaction = count - 1; transaction >= Math.max(count - MAX_LOOK_BACK, 0); transaction--) {
    const payload = transactions.read(transaction, 0, transactions.sizeOf(transaction));
    parser.parse(new JuteCursor(payload));
    if (parser.digestStart >= 0) return payload.readBigUInt64BE(parser.digestStart);
    if (parser.count > 0) return undefined;
  }
  return undefined;
}
