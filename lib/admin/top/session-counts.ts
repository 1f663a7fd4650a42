import { firstSorted } from '../../model/arrays';
import type { WriteCounts } from '../../model/top';
import type { HexId } from '../../model/znode';
import { viewOf } from '../history/files/jute-cursor';
import { NONE } from '../history/index/int-table';
import type { Segment } from '../history/index/segment';

/** What each session wrote, in columns, since clients that reconnect in a loop leave millions of sessions. */
export class SessionCounts {
  readonly writes: Uint32Array;
  readonly failed: Uint32Array;
  readonly bytes: Float64Array;

  constructor(private readonly segments: readonly Segment[]) {
    const count = this.#offsetOf(undefined);
    this.writes = new Uint32Array(count);
    this.failed = new Uint32Array(count);
    this.bytes = new Float64Array(count);
  }

  /** Each segment numbers its own sessions. Here a session has the number from the first segment that knows it. */
  numbering(segment: Segment): (session: number) => number {
    const offset = this.#offsetOf(segment);
    if (offset === 0) return (session) => session;
    const numbers = new Int32Array(segment.sessions.count).fill(NONE);
    return (session) => {
      if (numbers[session] === NONE) numbers[session] = this.#find(segment.sessions.bytesOf(session));
      return numbers[session] as number;
    };
  }

  idOf(session: number): HexId | null {
    const segment = this.segments.findLast((one) => this.#offsetOf(one) <= session) as Segment;
    return segment.sessionIdOf(session - this.#offsetOf(segment));
  }

  countsOf(session: number): WriteCounts {
    return { writes: this.writes[session] as number, bytes: this.bytes[session] as number };
  }

  /** A failed transaction counts as much as a write. A session that only began or ended is left out. */
  most(by: keyof WriteCounts, limit: number): number[] {
    const countOf = (session: number) => (this.writes[session] as number) + (this.failed[session] as number);
    const measure = by === 'bytes' ? (session: number) => this.bytes[session] as number : countOf;
    const active = new Int32Array(this.bytes.length).map((_, session) => session).filter(countOf);
    return firstSorted(active, limit, (a, b) => measure(b) - measure(a));
  }

  #find(id: Buffer): number {
    let offset = 0;
    for (const { sessions } of this.segments) {
      const found = sessions.find(viewOf(id), 0, id.length);
      if (found !== NONE) return offset + found;
      offset += sessions.count;
    }
    return NONE;
  }

  /** How many sessions the segments before it have. */
  #offsetOf(segment: Segment | undefined): number {
    const before = segment ? this.segments.slice(0, this.segments.indexOf(segment)) : this.segments;
    return before.reduce((sum, { sessions }) => sum + sessions.count, 0);
  }
}
