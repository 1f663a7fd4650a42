import { type AclEntry, type HexId, PERMISSIONS, type Stat } from '../../model/node';
import type { NodeContent } from '../types';

/** Decodes a reply. The package's reader matches a pattern and allocates for each field, too slow for bulk reads. */
export class Reader {
  readonly #bytes: Buffer;
  #offset = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  int(): number {
    return this.#bytes.readInt32BE(this.#advance(4));
  }

  long(): bigint {
    return this.#bytes.readBigUInt64BE(this.#advance(8));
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
    return this.#bytes.readInt32BE(this.#advance(9));
  }

  content(): NodeContent {
    return { data: this.buffer(), stat: this.stat() };
  }

  /** The fields are in the order of the wire. */
  stat(): Stat {
    return {
      czxid: this.#hexId(),
      mzxid: this.#hexId(),
      ctime: this.#time(),
      mtime: this.#time(),
      version: this.int(),
      cversion: this.int(),
      aversion: this.int(),
      ephemeralOwner: this.#owner(),
      dataLength: this.int(),
      numChildren: this.int(),
      pzxid: this.#hexId(),
    };
  }

  #owner(): HexId | null {
    const id = this.#hexId();
    return id === '0x0' ? null : id;
  }

  #hexId(): HexId {
    return `0x${this.long().toString(16)}`;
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
