import { type AclEntry, PERMISSIONS } from '../../model/znode';

/** Encodes every request. node-zookeeper-client's records copy each string twice, too slow for a thousand ops. */
export class RequestWriter {
  #bytes = Buffer.allocUnsafe(256);
  #length = 0;

  get bytes(): Buffer {
    return this.#bytes.subarray(0, this.#length);
  }

  get length(): number {
    return this.#length;
  }

  bool(value: boolean): this {
    const start = this.#advance(1);
    this.#bytes[start] = Number(value);
    return this;
  }

  int(value: number): this {
    const start = this.#advance(4);
    this.#bytes.writeInt32BE(value, start);
    return this;
  }

  long(value: bigint): this {
    const start = this.#advance(8);
    this.#bytes.writeBigUInt64BE(value, start);
    return this;
  }

  string(text: string): this {
    const length = Buffer.byteLength(text);
    const start = this.int(length).#advance(length);
    this.#bytes.write(text, start);
    return this;
  }

  buffer(data: Uint8Array | null): this {
    if (data === null) return this.int(-1);
    const start = this.int(data.length).#advance(data.length);
    this.#bytes.set(data, start);
    return this;
  }

  acl(entries: readonly AclEntry[]): this {
    this.int(entries.length);
    for (const { scheme, id, permissions } of entries) {
      const bits = PERMISSIONS.reduce((sum, name, bit) => (permissions.includes(name) ? sum | (1 << bit) : sum), 0);
      this.int(bits).string(scheme).string(id);
    }
    return this;
  }

  /** Goes before each op of a multi: its opcode, whether it is the end, and an error that only replies use. */
  multiHeader(opcode: number): this {
    return this.int(opcode).bool(false).int(-1);
  }

  endOfMulti(): this {
    return this.int(-1).bool(true).int(-1);
  }

  /** Makes room for `length` more bytes and returns where they start. It may replace the buffer. */
  #advance(length: number): number {
    const start = this.#length;
    this.#length += length;
    if (this.#length > this.#bytes.length) {
      const larger = Buffer.allocUnsafe(Math.max(this.#length, 2 * this.#bytes.length));
      this.#bytes.copy(larger, 0, 0, start);
      this.#bytes = larger;
    }
    return start;
  }
}
