/** From 3.6 on, each transaction carries a digest of the tree after it: the sum of a CRC-32 of each node. */
import type { ErrorInfo } from '../../../model/errors';
import { JuteCursor, viewOf } from '../files/jute-cursor';
import { STAT, STAT_BYTES } from '../files/snapshot-file';
import { TransactionParser } from '../files/transaction-parser';
import { isSameRange } from './byte-strings';
import { crc32 } from './crc32';
import { NONE } from './int-table';
import { NodeRecord } from './node-record';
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
  const { nodes, changes, paths } = segment;
  const record = new NodeRecord(segment);
  let [sum, carried] = [0, 0n];

  function add(node: number): void {
    if (!record.load(node, changeCount)) return;
    const view = paths.viewOf(node);
    const start = paths.startOf(node);
    const length = paths.lengthOf(node);
    if (length >= OWN_SUBTREE.byteLength && isSameRange(view, start, OWN_SUBTREE, 0, OWN_SUBTREE.byteLength)) return;
    let crc = record.crcOfData(crc32(view, start, length));
    // It takes a stat's fields in another order than a snapshot.
    crc = crc32(record.stat, STAT.czxid, STAT.ctime - STAT.czxid, crc);
    crc = crc32(record.stat, STAT.pzxid, STAT_BYTES - STAT.pzxid, crc);
    sum += crc32(record.stat, STAT.ctime, STAT.pzxid - STAT.ctime, crc) >>> 0;
    if (sum > 2 ** 52) [sum, carried] = [0, carried + BigInt(sum)];
  }

  // The changed nodes come in the order of their last changes, so that the logs are read from start to end.
  const isLast = new Uint8Array(changeCount);
  for (let node = 0; node < nodes.length; node++) {
    const change = segment.lastChangeOf(node, changeCount);
    if (change !== NONE) isLast[change] = 1;
    else if (nodes.get(node, NODE.snapshotOffset) > 0) add(node);
  }
  for (let change = 0; change < changeCount; change++) {
    if (isLast[change]) add(changes.get(change, CHANGE.node));
  }
  return BigInt.asUintN(64, carried + BigInt(sum));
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
