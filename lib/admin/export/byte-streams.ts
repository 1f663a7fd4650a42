/** For reading a file that need not fit in memory. */

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Each piece has exactly `size` bytes, except the last, which has fewer and may be empty. */
export async function* inPieces(chunks: Chunks, size: number): AsyncGenerator<Uint8Array> {
  let [held, heldBytes]: [Uint8Array[], number] = [[], 0];
  for await (let chunk of chunks) {
    while (heldBytes + chunk.length >= size) {
      const taken = size - heldBytes;
      yield Buffer.concat([...held, chunk.subarray(0, taken)]);
      [chunk, held, heldBytes] = [chunk.subarray(taken), [], 0];
    }
    held.push(chunk);
    heldBytes += chunk.length;
  }
  yield Buffer.concat(held);
}

/** The first item that is wanted, and the items from that one on. Those before it are dropped. */
export async function peek<Item>(
  items: AsyncGenerator<Item>,
  isWanted: (item: Item) => boolean = () => true,
): Promise<[Item | undefined, AsyncGenerator<Item>]> {
  let first = await items.next();
  while (!first.done && !isWanted(first.value)) first = await items.next();
  async function* fromFirst(): AsyncGenerator<Item> {
    try {
      if (!first.done) yield first.value;
      yield* items;
    } finally {
      await items.return(undefined);
    }
  }
  return [first.done ? undefined : first.value, fromFirst()];
}
