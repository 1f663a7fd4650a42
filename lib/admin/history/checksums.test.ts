import { deflateSync, crc32 as zlibCrc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { adler32 } from './files/adler32';
import { viewOf } from './files/jute-cursor';
import { crc32 } from './index/crc32';

const LENGTHS = [...Array(40).keys(), 255, 256, 257, 3791, 3792, 3793, 70_000];
const SAMPLES = {
  'the highest bytes': Buffer.alloc(70_010, 0xff),
  'mixed bytes': Buffer.from(Array.from({ length: 70_010 }, (_, index) => Math.imul(index, index + 77) >>> 3)),
};
/** A zlib stream ends with the Adler-32 of its contents. */
const zlibAdler32 = (bytes) => deflateSync(bytes).subarray(-4).readInt32BE();

test.for(Object.keys(SAMPLES))('both checksums of %s are zlib’s, at any length and when continued', (name) => {
  const bytes = SAMPLES[name].subarray(1);
  const view = viewOf(bytes);
  for (const length of LENGTHS) {
    const whole = bytes.subarray(0, 3 + length);
    expect(adler32(view, 3, 3 + length, adler32(view, 0, 3)), `${length}`).toBe(zlibAdler32(whole));
    expect(crc32(view, 3, length, crc32(view, 0, 3)) >>> 0, `${length}`).toBe(zlibCrc32(whole));
  }
});
