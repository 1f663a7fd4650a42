/** A timed sample of the changes in a subtree, for where there are no files to count them in. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorInfo, ZoodeckError } from '../../model/errors';
import type { ChangeSample, SampledPath } from '../../model/top';
import type { HexId } from '../../model/znode';
import { onAbort } from '../../sdk/abortable-wait';
import type { Session, WatchEvent } from '../../zk';
import { mostGrown, mostWritten, type Pattern, PatternTree } from './pattern-tree';

export interface SampleOptions {
  seconds: number;
  /** The length of each list. */
  limit: number;
  /** Ends the sample early, with what it has seen. */
  signal?: AbortSignal | undefined;
  /** The server sends a packet for each change, so the sample ends after this many. */
  maxChanges?: number;
}

const MAX_CHANGES = 250_000;
/** Before 3.6, every node takes two requests and two watches. */
const MAX_EMULATED_NODES = 10_000;
const MAX_STATS = 2000;
const MAX_OWNERS = 3;

/** Give it a session of its own: events would delay other replies, and a 3.4 server drops watches only with the session. */
export async function sampleChanges(session: Session, path: string, options: SampleOptions): Promise<ChangeSample> {
  const { seconds, limit, signal, maxChanges = MAX_CHANGES } = options;
  // Unlike a watch, a read fails if nobody answers, and says if the path is missing or denied.
  await session.getAcl(path, { signal });
  const tally = new ChangeTally(session, path);
  const notes = new Map<string, ErrorInfo>();
  const note = (variant: string) =>
    notes.set(variant, { code: 'TOP_SAMPLE_INCOMPLETE', details: { variant, limit: maxChanges } });
  const ending = new AbortController();
  let startedAt: number | undefined;
  let refusal: ZoodeckError | undefined;

  function onArmed({ isRefused }: WatchEvent): void {
    if (session.hasEmulatedWatches) note('oldServer');
    if (isRefused) {
      const reason = session.hasEmulatedWatches && { variant: 'oldServer', limit: MAX_EMULATED_NODES };
      refusal = new ZoodeckError('TOP_SAMPLE_REFUSED', { path, ...reason });
      ending.abort();
    } else if (startedAt === undefined) {
      startedAt = performance.now();
      void sleep(seconds * 1000, undefined, ending).then(
        () => ending.abort(),
        () => {},
      );
    }
  }

  function onEvent(event: WatchEvent): void {
    if (ending.signal.aborted) return;
    if (event.type === 'armed') onArmed(event);
    else tally.add(event);
    if (tally.writes < maxChanges) return;
    note('tooMany');
    ending.abort();
  }

  const stops = [
    session.watch(path, onEvent, { recursive: true, maxNodes: MAX_EMULATED_NODES }),
    session.onState((state) => state !== 'connected' && note('interrupted')),
    ...[session.ended, signal].flatMap((cause) => (cause ? onAbort(cause, () => ending.abort()) : [])),
  ];
  await new Promise((resolve) => onAbort(ending.signal, resolve));
  for (const stop of stops) stop();
  if (refusal) throw refusal;
  if (startedAt === undefined) session.ended.throwIfAborted();
  const watched = startedAt === undefined ? 0 : (performance.now() - startedAt) / 1000;
  return { seconds: watched, ...(await tally.summarize(limit)), notes: [...notes.values()] };
}

/** What the stats of some of a pattern's nodes have shown. */
interface Measurements {
  count: number;
  dataBytes: number;
  owners: Set<HexId>;
}

class ChangeTally {
  writes = 0;
  readonly #tree: PatternTree;
  readonly #measured = new Map<Pattern, Measurements>();
  readonly #stats: Promise<void>[] = [];

  constructor(
    private readonly session: Session,
    path: string,
  ) {
    this.#tree = new PatternTree(path);
  }

  add({ type, path }: WatchEvent): void {
    // Only an old server says this: at least one child has come and gone, and its name is unknown.
    const isUnnamed = type === 'children';
    const named = this.#tree.patternOf(path);
    const pattern = isUnnamed ? this.#tree.anyChildOf(named) : named;
    const { own } = pattern;
    const writes = isUnnamed ? 2 : 1;
    this.writes += writes;
    own.writes += writes;
    own.bytes += writes * path.length;
    if (isUnnamed || type === 'created') own.creates++;
    if (isUnnamed || type === 'deleted') own.deletes++;
    if (!isUnnamed && type !== 'deleted' && this.#isWorthMeasuring(own.writes - own.deletes)) {
      this.#stats.push(this.#measure(pattern, path));
    }
  }

  async summarize(limit: number): Promise<Pick<ChangeSample, 'writes' | 'paths' | 'subtrees'>> {
    await Promise.all(this.#stats);
    for (const [{ own }, { count, dataBytes }] of this.#measured) {
      own.bytes += Math.round(((own.writes - own.deletes) * dataBytes) / count);
    }
    const patterns = this.#tree.summarize();
    const owners = new Map<Pattern, HexId[]>();
    for (const [{ reported }, measured] of this.#measured) {
      owners.set(reported, [...new Set([...(owners.get(reported) ?? []), ...measured.owners])].slice(0, MAX_OWNERS));
    }
    const rowOf = (row: Pattern): SampledPath => {
      const { writes, creates, deletes, bytes } = row.own;
      const estimatedBytes = owners.has(row) || writes === deletes ? bytes : null;
      const { pattern, path } = row;
      return { pattern, path, writes, creates, deletes, estimatedBytes, owners: owners.get(row) ?? [] };
    };
    return {
      writes: this.writes,
      paths: {
        bytes: mostWritten(patterns, 'bytes', limit).map(rowOf),
        count: mostWritten(patterns, 'writes', limit).map(rowOf),
      },
      subtrees: mostGrown(patterns, 'nodes', limit).map(({ pattern, path, total }) => ({
        pattern,
        path,
        nodes: total.nodes,
      })),
    };
  }

  /** A pattern is measured each time its writes have doubled. Those that were written once get only half of the stats. */
  #isWorthMeasuring(writes: number): boolean {
    const isPowerOfTwo = (writes & (writes - 1)) === 0;
    return isPowerOfTwo && this.#stats.length < (writes === 1 ? MAX_STATS / 2 : MAX_STATS);
  }

  async #measure(pattern: Pattern, path: string): Promise<void> {
    // A node that is denied or cannot be reached just stays unmeasured.
    const stat = await this.session.exists(path).catch(() => null);
    if (!stat) return;
    const measured = this.#measured.get(pattern) ?? { count: 0, dataBytes: 0, owners: new Set() };
    this.#measured.set(pattern, measured);
    measured.count++;
    measured.dataBytes += stat.dataLength;
    if (stat.ephemeralOwner) measured.owners.add(stat.ephemeralOwner);
  }
}
