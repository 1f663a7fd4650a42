/** Goes through the writes in one segment of a history's index, reading only its columns. */
import type { Instant, LogSpan } from '../../model/history';
import type { HexId } from '../../model/znode';
import { RECORD_HEADER_BYTES } from '../history/files/log-reader';
import { NONE } from '../history/index/int-table';
import { CHANGE, NODE, type Segment, TYPE } from '../history/index/segment';

/** With the marker that ends a record. */
const RECORD_OVERHEAD = RECORD_HEADER_BYTES + 1;

export interface WriteFilter {
  session?: HexId | undefined;
  /** Both include the transactions at that zxid or time. */
  since?: Instant | undefined;
  until?: Instant | undefined;
  /** Makes a test of whether the change of a node, by its row, may be counted. */
  visibilityIn?: ((segment: Segment) => (change: number) => boolean) | undefined;
  /** Leaves out what has no path, even for the root. */
  withoutPathless?: boolean | undefined;
}

/** `change` is `NONE` for a transaction that changed nothing, and `node` is for the start or the end of a session too. */
type WriteVisitor = (change: number, node: number, session: number, bytes: number) => void;

export class SegmentWrites {
  /** `NONE` if the segment has never seen it. */
  readonly root: number;
  readonly #isInside: (node: number) => boolean;
  readonly #isVisible: ((change: number) => boolean) | undefined;

  /** `path` includes the chroot. What has no path is visited only for the real root. */
  constructor(
    readonly segment: Segment,
    private readonly path: string,
    private readonly filter: WriteFilter,
  ) {
    this.root = segment.findNode(path);
    this.#isInside = remembering(segment.nodes.length, (node) => {
      let above = node;
      while (above !== this.root && above !== NONE) above = segment.nodes.get(above, NODE.parent);
      return above !== NONE;
    });
    this.#isVisible = filter.visibilityIn?.(segment);
  }

  /** Returns the span of the period's transactions. Each change gets its own data, and an equal share of the rest of its record. */
  forEach(visit: WriteVisitor): LogSpan | undefined {
    const { segment } = this;
    const { changes, transactions } = segment;
    const { since, until } = this.filter;
    const start = since && 'zxid' in since ? transactions.countUpTo(BigInt(since.zxid) - 1n) : 0;
    const end = until && 'zxid' in until ? transactions.countUpTo(BigInt(until.zxid)) : transactions.length;
    const earliest = since && 'time' in since ? since.time : Number.NEGATIVE_INFINITY;
    const latest = until && 'time' in until ? until.time : Number.POSITIVE_INFINITY;
    const onlySession = this.filter.session === undefined ? undefined : segment.findSession(this.filter.session);
    const isWholeTree = this.path === '/';
    const takesPathless = isWholeTree && !this.filter.withoutPathless;
    let [first, last] = [NONE, NONE];
    let next = segment.changeCountOf(start);
    for (let transaction = start; transaction < end; transaction++) {
      const firstChange = next;
      let dataBytes = 0;
      for (; next < changes.length && changes.get(next, CHANGE.transaction) === transaction; next++) {
        dataBytes += dataLengthOf(segment, next);
      }
      const time = transactions.timeOf(transaction);
      if (time < earliest || time > latest) continue;
      if (first === NONE) first = transaction;
      last = transaction;
      const session = transactions.sessionOf(transaction);
      if (onlySession !== undefined && session !== onlySession) continue;
      const bytes = transactions.sizeOf(transaction) + RECORD_OVERHEAD;
      if (firstChange === next && takesPathless) visit(NONE, NONE, session, bytes);
      const share = (bytes - dataBytes) / (next - firstChange);
      for (let change = firstChange; change < next; change++) {
        const node = changes.get(change, CHANGE.node);
        const isCounted =
          node === NONE ? takesPathless : (isWholeTree || this.#isInside(node)) && (this.#isVisible?.(change) ?? true);
        if (isCounted) visit(change, node, session, share + dataLengthOf(segment, change));
      }
    }
    return first === NONE ? undefined : { from: transactions.positionOf(first), to: transactions.positionOf(last) };
  }
}

/** Asks `test` once for each number below `count`. */
function remembering(count: number, test: (index: number) => boolean): (index: number) => boolean {
  const answers = new Int8Array(count);
  return (index) => {
    answers[index] ||= test(index) ? 1 : -1;
    return answers[index] === 1;
  };
}

/** How much a change added to the paths and the data. Undefined if the node's earlier size is unknown. */
export function growthOf(segment: Segment, change: number, node: number): number | undefined {
  const type = segment.typeOf(change);
  if (type === TYPE.setAcl) return 0;
  if (type === TYPE.create) return segment.paths.lengthOf(node) + dataLengthOf(segment, change);
  const before = dataLengthBefore(segment, change, node);
  if (before === undefined) return undefined;
  return type === TYPE.delete ? -segment.paths.lengthOf(node) - before : dataLengthOf(segment, change) - before;
}

function dataLengthBefore(segment: Segment, change: number, node: number): number | undefined {
  let previous = change;
  do previous = segment.changes.get(previous, CHANGE.previous);
  while (previous !== NONE && segment.typeOf(previous) === TYPE.setAcl);
  if (previous !== NONE) return dataLengthOf(segment, previous);
  const offset = segment.nodes.get(node, NODE.snapshotOffset);
  return segment.snapshot && offset > 0 ? Math.max(segment.snapshot.bytes.readInt32BE(offset), 0) : undefined;
}

function dataLengthOf({ changes }: Segment, change: number): number {
  return Math.max(changes.get(change, CHANGE.dataLength), 0);
}
