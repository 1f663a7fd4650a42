import { crc32 as zlibCrc32 } from 'node:zlib';

const POLYNOMIAL = 0xedb88320;
/** Up to here, the call to zlib and the array that it needs take longer than the sum itself. */
const MAX_SHORT_BYTES = 256;

/** Eight tables. Each gives the CRC of a byte that is followed by one more zero than in the table before. */
const TABLES = Int32Array.from({ length: 8 * 256 }, (_, index) => {
  let crc = index & 255;
  for (let bits = 8 * (1 + (index >> 8)); bits > 0; bits--) crc = (crc >>> 1) ^ (crc & 1 ? POLYNOMIAL : 0);
  return crc;
});

/** The same as zlib's, but signed, and much faster for the millions of short ranges in a tree. */
export function crc32(view: DataView, start: number, length: number, previous = 0): number {
  if (length > MAX_SHORT_BYTES) {
    return zlibCrc32(new Uint8Array(view.buffer, view.byteOffset + start, length), previous >>> 0) | 0;
  }
  const end = start + length;
  let crc = ~previous;
  let at = start;
  for (; at + 8 <= end; at += 8) {
    crc = ofWord(crc ^ view.getInt32(at, true), 4 * 256) ^ ofWord(view.getInt32(at + 4, true), 0);
  }
  for (; at + 4 <= end; at += 4) crc = ofWord(crc ^ view.getInt32(at, true), 0);
  for (; at < end; at++) crc = (crc >>> 8) ^ (TABLES[(crc ^ view.getUint8(at)) & 255] as number);
  return ~crc;
}

function ofWord(word: number, table: number): number {
  return (
    (TABLES[table + 768 + (word & 255)] as number) ^
    (TABLES[table + 512 + ((word >>> 8) & 255)] as number) ^
    (TABLES[table + 256 + ((word >>> 16) & 255)] as number) ^
    (TABLES[table + (word >>> 24)] as number)
  );
}
