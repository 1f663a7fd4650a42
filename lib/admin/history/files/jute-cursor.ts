/** Thrown for bytes that are not what the format says. Whoever reads a file turns it into a note. */
export class DamagedData extends Error {
  constructor(readonly variant: 'damaged' | 'checksum' | 'incomplete' | 'tooLarge' | 'foreign') {
    super(variant);
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Steps through ZooKeeper's binary encoding without allocating, and checks every length against `end`. */
export class JuteCursor {
  readonly view: DataView;
  offset = 0;
  end: number;

  constructor(readonly bytes: Buffer) {
    this.view = viewOf(bytes);
    this.end = bytes.length;
  }

  get bytesLeft(): number {
    return this.end - this.offset;
  }

  bool(): boolean {
    return this.view.getUint8(this.skip(1)) !== 0;
  }

  int(): number {
    return this.view.getInt32(this.skip(4));
  }

  long(): bigint {
    return this.view.getBigUint64(this.skip(8));
  }

  /** Passes over a buffer or a string, and returns its length, which is -1 for null. It ends at `offset`. */
  skipBuffer(): number {
    const length = this.int();
    if (length !== -1) this.skip(length);
    return length;
  }

  skipAcl(): void {
    for (let left = this.int(); left > 0; left--) {
      this.skip(4);
      this.skipBuffer();
      this.skipBuffer();
    }
  }

  /** Passes over `length` bytes and returns where they start. */
  skip(length: number): number {
    const start = this.offset;
    if (length < 0) throw new DamagedData('damaged');
    if (length > this.end - start) throw new DamagedData('incomplete');
    this.offset = start + length;
    return start;
  }
}
