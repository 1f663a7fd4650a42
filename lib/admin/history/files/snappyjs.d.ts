declare module 'snappyjs' {
  const snappy: {
    /** Throws if the block is invalid, or would be longer than `maxLength`. */
    uncompress(block: Buffer, maxLength: number): Buffer;
  };
  export default snappy;
}
