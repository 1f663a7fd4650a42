import { crc32 as zlibCrc32 } from 'node:zlib';
import { type AclEntry, hexOf, OPEN_ACL } from '../../../model/znode';
import { ReplyReader } from '../../../zk';
import { OPEN_ACL_KEY, STAT, STAT_BYTES, statOffsetOf } from '../files/snapshot-file';
import type { PastNode } from '../types';
import { copyRange } from './byte-strings';
import { crc32 } from './crc32';
import { NONE } from './int-table';
import { dataOf, treeDataOf } from './logged-data';
import { CHANGE, CHILD_CHANGE, FLAG, NODE, type Segment, TYPE } from './segment';

/** What is stored as the owner of a container, and with its TTL in the lowest 40 bits, of a TTL node. */
export const CONTAINER_OWNER = 0x8000000000000000n;
export const TTL_OWNER = 0xff00000000000000n;
const TTL_MASK = 0xffffffffffn;

/** One node as the server stored it at some instant. `load` replaces its contents, so that a whole tree needs one object. */
export class NodeRecord {
  /** As in a snapshot. */
  readonly stat = new DataView(new ArrayBuffer(STAT_BYTES));
  childCount = 0;
  /** -1 for null. */
  dataLength = 0;
  readonly #snapshotBytes: Buffer;
  readonly #snapshot: DataView;
  #snapshotOffset = 0;
  #changeCount = 0;
  /** The changes that made it what it is, each `NONE` where the snapshot did. */
  #creation = NONE;
  #dataChange = NONE;
  #aclChange = NONE;

  constructor(private readonly segment: Segment) {
    this.#snapshotBytes = segment.snapshotCursor.bytes;
    this.#snapshot = segment.snapshotCursor.view;
  }

  /** Takes the node's state after the first `changeCount` changes. Returns false if it did not exist. */
  load(node: number, changeCount: number): boolean {
    const { segment } = this;
    const last = segment.lastChangeOf(node, changeCount);
    this.#snapshotOffset = segment.nodes.get(node, NODE.snapshotOffset);
    if (last === NONE ? this.#snapshotOffset === 0 : !segment.hasFlag(last, FLAG.present)) return false;
    this.#changeCount = changeCount;
    this.#findChanges(last);
    if (this.#creation === NONE) this.#loadFromSnapshot();
    else this.#loadCreation();
    if (this.#dataChange !== NONE) {
      const transaction = segment.changes.get(this.#dataChange, CHANGE.transaction);
      segment.transactions.writeZxid(transaction, this.stat, STAT.mzxid);
      segment.transactions.writeTime(transaction, this.stat, STAT.mtime);
      this.dataLength = segment.changes.get(this.#dataChange, CHANGE.dataLength);
    }
    if (this.#dataChange !== this.#creation)
      this.stat.setInt32(STAT.version, segment.changes.get(this.#dataChange, CHANGE.value));
    if (this.#aclChange !== this.#creation)
      this.stat.setInt32(STAT.aversion, segment.changes.get(this.#aclChange, CHANGE.value));
    this.#loadChildChanges(node, changeCount);
    return true;
  }

  /** It is valid only until the next read from this segment. */
  get data(): Buffer | null {
    if (this.#dataChange !== NONE) return treeDataOf(this.segment).read(this.#dataChange, this.#changeCount);
    const start = this.#snapshotOffset + 4;
    return this.dataLength < 0 ? null : this.#snapshotBytes.subarray(start, start + this.dataLength);
  }

  /** Continues a CRC-32 over its data. */
  crcOfData(previous: number): number {
    if (this.dataLength <= 0) return previous;
    if (this.#dataChange === NONE) return crc32(this.#snapshot, this.#snapshotOffset + 4, this.dataLength, previous);
    return zlibCrc32(dataOf(this.segment, this.#dataChange) as Buffer, previous >>> 0) | 0;
  }

  get acl(): AclEntry[] {
    if (this.#aclChange !== NONE) return aclOf(this.segment, this.#aclChange);
    const key = this.snapshotAclKey;
    const encoded = this.segment.snapshot?.acls.get(key);
    // A key can be missing only while the snapshot is ahead of the instant. An empty ACL lets nobody in.
    return encoded ? new ReplyReader(encoded).acl() : key === OPEN_ACL_KEY ? [...OPEN_ACL] : [];
  }

  /** Nodes of one snapshot that have the same key had the same ACL there. */
  get snapshotAclKey(): number {
    return this.#snapshot.getInt32(this.#snapshotStat - 4);
  }

  /** All but its data and its ACL, which take longer to read. */
  describe(): Omit<PastNode, 'data' | 'acl'> {
    const { stat, childCount } = this;
    const counter = stat.getInt32(STAT.counter);
    const owner = stat.getBigUint64(STAT.owner);
    const isContainer = owner === CONTAINER_OWNER;
    const ttl = (owner & ~TTL_MASK) === TTL_OWNER && !this.#isSession(owner) ? Number(owner & TTL_MASK) : undefined;
    return {
      counter,
      isContainer,
      ttl,
      stat: {
        czxid: hexOf(stat.getBigUint64(STAT.czxid)),
        mzxid: hexOf(stat.getBigUint64(STAT.mzxid)),
        ctime: Number(stat.getBigInt64(STAT.ctime)),
        mtime: Number(stat.getBigInt64(STAT.mtime)),
        version: stat.getInt32(STAT.version),
        cversion: (2 * counter - childCount) | 0,
        aversion: stat.getInt32(STAT.aversion),
        ephemeralOwner: owner === 0n || isContainer || ttl !== undefined ? null : hexOf(owner),
        dataLength: Math.max(this.dataLength, 0),
        numChildren: childCount,
        pzxid: hexOf(stat.getBigUint64(STAT.pzxid)),
      },
    };
  }

  toNode(): PastNode {
    const { data } = this;
    return { data: data && Buffer.from(data), acl: this.acl, ...this.describe() };
  }

  get #snapshotStat(): number {
    return statOffsetOf(this.#snapshot, this.#snapshotOffset);
  }

  /** The ids of server 255 can look like the owner of a TTL node. */
  #isSession(owner: bigint): boolean {
    if (this.#creation !== NONE) return this.segment.hasFlag(this.#creation, FLAG.ephemeral);
    return this.segment.snapshot?.sessions.has(owner) ?? false;
  }

  #findChanges(last: number): void {
    const { segment } = this;
    this.#dataChange = NONE;
    this.#aclChange = NONE;
    let change = last;
    while (change !== NONE) {
      const type = segment.typeOf(change);
      if (type !== TYPE.setAcl && this.#dataChange === NONE) this.#dataChange = change;
      if (type !== TYPE.setData && this.#aclChange === NONE) this.#aclChange = change;
      if (type === TYPE.create) break;
      change = segment.changes.get(change, type === TYPE.setData ? CHANGE.anchor : CHANGE.previous);
    }
    this.#creation = change;
  }

  #loadFromSnapshot(): void {
    copyRange(this.#snapshot, this.#snapshotStat, this.stat, 0, STAT_BYTES);
    this.dataLength = this.#snapshot.getInt32(this.#snapshotOffset);
  }

  #loadCreation(): void {
    const { segment, stat } = this;
    const { transactions } = segment;
    const transaction = segment.changes.get(this.#creation, CHANGE.transaction);
    for (let offset = STAT.version; offset < STAT.pzxid; offset += 4) stat.setInt32(offset, 0);
    transactions.writeZxid(transaction, stat, STAT.czxid);
    transactions.writeTime(transaction, stat, STAT.ctime);
    copyRange(stat, STAT.czxid, stat, STAT.pzxid, 8);
    const ttl = segment.ttls.get(this.#creation);
    if (ttl !== undefined) stat.setBigUint64(STAT.owner, TTL_OWNER | BigInt(ttl));
    else if (segment.hasFlag(this.#creation, FLAG.container)) stat.setBigUint64(STAT.owner, CONTAINER_OWNER);
    else if (segment.hasFlag(this.#creation, FLAG.ephemeral)) {
      stat.setBigUint64(STAT.owner, segment.sessions.bytesOf(transactions.sessionOf(transaction)).readBigUInt64BE());
    }
  }

  #loadChildChanges(node: number, changeCount: number): void {
    const { childChanges, changes, transactions } = this.segment;
    const row = this.segment.lastChildChangeOf(node, changeCount);
    this.childCount = this.segment.childCountAfter(node, row);
    // What happened before its creation, happened to an earlier node of the same path.
    if (row === NONE || childChanges.get(row, CHILD_CHANGE.change) < this.#creation) return;
    this.stat.setInt32(STAT.counter, childChanges.get(row, CHILD_CHANGE.counter));
    const pzxidChange = childChanges.get(row, CHILD_CHANGE.pzxidChange);
    if (pzxidChange === NONE) return;
    const pzxid = transactions.zxidOf(changes.get(pzxidChange, CHANGE.transaction));
    if (pzxid > this.stat.getBigUint64(STAT.pzxid)) this.stat.setBigUint64(STAT.pzxid, pzxid);
  }
}

/** The ACL that a `create` or a `setAcl` gave. */
export function aclOf({ acls, newAcls, changes }: Segment, change: number): AclEntry[] {
  return new ReplyReader(acls.bytesOf(newAcls.get(change) ?? changes.get(change, CHANGE.value))).acl();
}
