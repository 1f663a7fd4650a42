import { firstPassing } from './int-table';

/** One row in 64 is kept. */
const SKIPPED_BITS = 6;

/**
 * A node's rows are linked from the newest to the oldest, and a busy node has millions. This keeps a few of each node's
 * rows in order, so that a search for an old one can start close to it.
 */
export class Shortcuts {
  readonly #rows = new Map<number, number[]>();

  /** The rows must rise. They are picked by a hash, because writers that take turns would defeat a fixed step. */
  add(node: number, row: number): void {
    if (Math.imul(row, 0x9e3779b1) >>> (32 - SKIPPED_BITS) !== 0) return;
    const rows = this.#rows.get(node);
    if (rows) rows.push(row);
    else this.#rows.set(node, [row]);
  }

  /** The oldest kept row of the node that is later than the one to be found, if there is any. */
  firstLater(node: number, isLater: (row: number) => boolean): number | undefined {
    const rows = this.#rows.get(node);
    return rows?.[firstPassing(rows.length, (index) => isLater(rows[index] as number))];
  }
}
