import { type AclEntry, type HexId, hexOf, PERMISSIONS, type Stat } from '../../model/znode';
import type { NodeContent } from '../types';

/** Decodes every reply. node-zookeeper-client's reader allocates for each field, too slow for bulk reads. */
export class ReplyReader {
  readonly #bytes: Buffer;
  /** Its reads are compiled to single instructions, where a Buffer's are calls. */
  readonly #view: DataView;
  #offset = 0;
  #lastZxid = { high: 0, low: 0, hex: '0x0' };

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get bytesLeft(): number {
    return this.#bytes.length - this.#offset;
  }

  bool(): boolean {
    return this.#view.getUint8(this.#advance(1)) !== 0;
  }

  int(): number {
    return this.#view.getInt32(this.#advance(4));
  }

  long(): bigint {
    return this.#view.getBigUint64(this.#advance(8));
  }

  string(): string {
    const start = this.#advance(Math.max(this.int(), 0));
    return this.#bytes.toString('utf8', start, this.#offset);
  }

  /** A copy, so that keeping one node's data does not keep the whole reply. */
  buffer(): Buffer | null {
    const length = this.int();
    if (length < 0) return null;
    const start = this.#advance(length);
    const copy = Buffer.allocUnsafe(length);
    this.#bytes.copy(copy, 0, start, this.#offset);
    return copy;
  }

  strings(): string[] {
    return this.list(() => this.string());
  }

  acl(): AclEntry[] {
    return this.list(() => {
      const bits = this.int();
      const permissions = PERMISSIONS.filter((_, bit) => bits & (1 << bit));
      return { scheme: this.string(), id: this.string(), permissions };
    });
  }

  /** The opcode of the next result of a multi. The rest of its header repeats what the result says. */
  multiHeader(): number {
    return this.#view.getInt32(this.#advance(9));
  }

  content(): NodeContent {
    return { data: this.buffer(), stat: this.stat() };
  }

  /** The fields are in the order of the wire. */
  stat(): Stat {
    return {
      czxid: this.#zxid(),
      mzxid: this.#zxid(),
      ctime: this.#time(),
      mtime: this.#time(),
      version: this.int(),
      cversion: this.int(),
      aversion: this.int(),
      ephemeralOwner: this.#owner(),
      dataLength: this.int(),
      numChildren: this.int(),
      pzxid: this.#zxid(),
    };
  }

  #owner(): HexId | null {
    const start = this.#advance(8);
    return this.#isLongAt(start, 0, 0) ? null : this.#hexAt(start);
  }

  /** A node that never changed has one zxid three times, and formatting it is the slowest part of a stat. */
  #zxid(): HexId {
    const start = this.#advance(8);
    if (!this.#isLongAt(start, this.#lastZxid.high, this.#lastZxid.low)) {
      const [high, low] = [this.#view.getInt32(start), this.#view.getInt32(start + 4)];
      this.#lastZxid = { high, low, hex: this.#hexAt(start) };
    }
    return this.#lastZxid.hex;
  }

  #isLongAt(start: number, high: number, low: number): boolean {
    return this.#view.getInt32(start) === high && this.#view.getInt32(start + 4) === low;
  }

  #hexAt(start: number): HexId {
    return hexOf(this.#view.getBigUint64(start));
  }

  #time(): number {
    return this.int() * 2 ** 32 + (this.int() >>> 0);
  }

  /** Item by item, since a garbled count may be two billion. */
  list<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.int(); left > 0; left--) items.push(readItem());
    return items;
  }

  /** Passes over `length` bytes and returns where they start. */
  #advance(length: number): number {
    const start = this.#offset;
    this.#offset += length;
    if (this.#offset > this.#bytes.length) throw new RangeError('The reply ends too early');
    return start;
  }
}
