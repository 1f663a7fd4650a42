const MODULUS = 65_521;
/** After this many bytes, the sums still fit in 31 bits. */
const BLOCK_BYTES = 3792;

/** Every byte of every file passes through this. Sixteen at a time, it is several times as fast as the package `adler-32`. */
export function adler32(view: DataView, start: number, end: number, previous = 1): number {
  let a = previous & 0xffff;
  let b = previous >>> 16;
  let at = start;
  while (at < end) {
    const blockEnd = Math.min(at + BLOCK_BYTES, end);
    for (; at + 16 <= blockEnd; at += 16) {
      const word1 = view.getInt32(at, true);
      const word2 = view.getInt32(at + 4, true);
      const word3 = view.getInt32(at + 8, true);
      const word4 = view.getInt32(at + 12, true);
      // Running sums of every other byte, two in each number.
      const even1 = word1 & 0xff00ff;
      const even2 = (even1 + (word2 & 0xff00ff)) | 0;
      const even3 = (even2 + (word3 & 0xff00ff)) | 0;
      const even = (even3 + (word4 & 0xff00ff)) | 0;
      const odd1 = (word1 >>> 8) & 0xff00ff;
      const odd2 = (odd1 + ((word2 >>> 8) & 0xff00ff)) | 0;
      const odd3 = (odd2 + ((word3 >>> 8) & 0xff00ff)) | 0;
      const odd = (odd3 + ((word4 >>> 8) & 0xff00ff)) | 0;
      // A byte counts 4 times for each later word, and 4, 3, 2 or 1 times for its own. A product's upper half adds two.
      const forLaterWords = Math.imul(even1 + even2 + even3 + odd1 + odd2 + odd3, 0x40004);
      b = (b + (a << 4) + ((forLaterWords + Math.imul(even, 0x40002) + Math.imul(odd, 0x30001)) >>> 16)) | 0;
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
