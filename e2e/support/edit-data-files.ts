/** Takes real logs and snapshots apart and puts them together again, with right checksums. */
import { deflateSync } from 'node:zlib';

const HEADER_BYTES = 16;

/** A zlib stream ends with this checksum of its contents, so this shares no code with the reader. */
export function adler32Of(bytes: Buffer): number {
  const stream = deflateSync(bytes, { level: 0 });
  return stream.readUInt32BE(stream.length - 4);
}

export function recordsOf(log: Buffer): { offset: number; payload: Buffer }[] {
  const records = [];
  for (let offset = HEADER_BYTES; offset + 12 < log.length && log.readInt32BE(offset + 8) > 0; ) {
    const end = offset + 12 + log.readInt32BE(offset + 8);
    records.push({ offset, payload: Buffer.from(log.subarray(offset + 12, end)) });
    offset = end + 1;
  }
  return records;
}

export function logOf(payloads: readonly Buffer[]): Buffer {
  const header = Buffer.concat([Buffer.from('ZKLG\0\0\0\x02'), Buffer.alloc(8)]);
  const records = payloads.flatMap((payload) => {
    const front = Buffer.alloc(12);
    front.writeUInt32BE(adler32Of(payload), 4);
    front.writeInt32BE(payload.length, 8);
    return [front, payload, Buffer.from('B')];
  });
  return Buffer.concat([header, ...records]);
}

const END_OF_NODES = Buffer.from('\0\0\0\x01/');

/** A snapshot up to its first checksum. No data in it may hold the marker that ends the nodes. */
export function withoutSeals(snapshot: Buffer): Buffer {
  return snapshot.subarray(0, snapshot.indexOf(END_OF_NODES) + END_OF_NODES.length);
}

export function sealed(contents: Buffer): Buffer {
  const checksum = Buffer.alloc(8);
  checksum.writeUInt32BE(adler32Of(contents), 4);
  return Buffer.concat([contents, checksum, END_OF_NODES]);
}
