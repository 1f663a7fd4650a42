import { NONE } from '../history/index/int-table';
import { NODE } from '../history/index/segment';
import { type Pattern, type PatternTree, PROMINENT_SHARE } from './pattern-tree';
import type { SegmentWrites } from './segment-writes';

/** Finds the patterns of one segment's nodes. Each name is decoded once at most, and only if its node was written. */
export class NodePatterns {
  readonly #known: (Pattern | undefined)[];

  constructor(
    private readonly writes: SegmentWrites,
    private readonly tree: PatternTree,
  ) {
    this.#known = new Array(writes.segment.nodes.length);
    if (writes.root !== NONE) this.#known[writes.root] = tree.root;
  }

  /** Call it before anything is counted, so that a million small nodes cannot crowd out a busy one that comes later. */
  addProminent(): void {
    const { segment, root } = this.writes;
    const { nodes } = segment;
    const [writes, bytes] = [new Uint32Array(nodes.length), new Float64Array(nodes.length)];
    this.writes.forEach((_change, written, _session, size) => {
      for (let node = written; node !== NONE; node = node === root ? NONE : nodes.get(node, NODE.parent)) {
        (writes[node] as number)++;
        (bytes[node] as number) += size;
      }
    });
    if (!writes[root]) return;
    const [minWrites, minBytes] = [writes[root] * PROMINENT_SHARE, (bytes[root] as number) * PROMINENT_SHARE];
    for (let node = 0; node < nodes.length; node++) {
      if ((writes[node] as number) >= minWrites || (bytes[node] as number) >= minBytes) this.of(node, true);
    }
  }

  /** The node is the root of the writes, or lies below it. */
  of(node: number, isProminent = false): Pattern {
    let pattern = this.#known[node];
    if (pattern) return pattern;
    const { segment } = this.writes;
    const unknown: number[] = [];
    for (let above = node; !pattern; pattern = this.#known[above]) {
      unknown.push(above);
      above = segment.nodes.get(above, NODE.parent);
    }
    for (const below of unknown.reverse()) {
      pattern = this.tree.childOf(pattern, segment.nameOf(below), isProminent);
      this.#known[below] = pattern;
    }
    return pattern;
  }
}
