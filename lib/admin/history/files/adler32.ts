const MODULUS = 65_521;
/** After this many bytes, the sums still fit in 31 bits. */
const BLOCK_BYTES = 3800;

/** Every byte of every file passes through this. Four at a time, it is several times as fast as the package `adler-32`. */
export function adler32(view: DataView, start: number, end: number, previous = 1): number {
  let a = previous & 0xffff;
  let b = previous >>> 16;
  let at = start;
  while (at < end) {
    const blockEnd = Math.min(at + BLOCK_BYTES, end);
    for (; at + 4 <= blockEnd; at += 4) {
      const word = view.getInt32(at, true);
      const even = word & 0x00ff00ff;
      const odd = (word >>> 8) & 0x00ff00ff;
      // Each product adds two bytes in its upper half, with the weights 4 and 2, 3 and 1, and 1 and 1.
      b = (b + (a << 2) + ((Math.imul(even, 0x40002) + Math.imul(odd, 0x30001)) >>> 16)) | 0;
      a = (a + (Math.imul(even + odd, 0x10001) >>> 16)) | 0;
    }
    for (; at < blockEnd; at++) {
      a = (a + view.getUint8(at)) | 0;
      b = (b + a) | 0;
    }
    a %= MODULUS;
    b %= MODULUS;
  }
  return (b << 16) | a;
}
