/** Who wrote most and what grew, according to the transaction logs. */
import { firstSorted } from '../../model/arrays';
import type { TopOrder, TopReport, WriteCounts } from '../../model/top';
import { withChroot } from '../history/changes';
import { NONE } from '../history/index/int-table';
import { TYPE } from '../history/index/segment';
import type { History } from '../history/types';
import { NodePatterns } from './node-patterns';
import { mostGrown, mostWritten, type Pattern, PatternTree, PROMINENT_SHARE } from './pattern-tree';
import { growthOf, SegmentWrites, type WriteFilter } from './segment-writes';
import { SessionCounts } from './session-counts';

export interface CountOptions extends WriteFilter {
  path: string;
  order: TopOrder;
  /** The length of each list. */
  limit: number;
}

/** How many sessions are named for a path, and paths for a session. */
const MAX_PARTS = 3;

interface CountedSegment {
  writes: SegmentWrites;
  patterns: NodePatterns;
  /** Turns the segment's number of a session into that of the `SessionCounts`. */
  sessionOf(session: number): number;
}

export function countWrites(
  { segments, chroot }: Pick<History, 'segments' | 'chroot'>,
  options: CountOptions,
): TopReport {
  const { path, order, limit } = options;
  const serverPath = withChroot(chroot, path);
  const tree = new PatternTree(path);
  const sessions = new SessionCounts(segments);
  const counted = segments.map((segment): CountedSegment => {
    const writes = new SegmentWrites(segment, serverPath, options);
    return { writes, patterns: new NodePatterns(writes, tree), sessionOf: sessions.numbering(segment) };
  });
  for (const { patterns } of counted) patterns.addProminent();
  const { span, pathless, isGrowthPartial } = tally(counted, sessions);

  const patterns = tree.summarize();
  const by = order === 'bytes' ? 'bytes' : 'writes';
  const sessionsByPath = new Map(
    mostWritten(patterns, by, limit).map((pattern) => [pattern, new Parts<number>(by, pattern.own)]),
  );
  const pathsBySession = new Map(
    sessions.most(by, limit).map((session) => [session, new Parts<Pattern>(by, sessions.countsOf(session))]),
  );
  for (const { writes, patterns, sessionOf } of counted) {
    writes.forEach((_change, node, localSession, bytes) => {
      if (node === NONE) return;
      const [pattern, session] = [patterns.of(node).reported, sessionOf(localSession)];
      sessionsByPath.get(pattern)?.add(session, sessions[by][session] as number, bytes);
      pathsBySession.get(session)?.add(pattern, pattern.own[by], bytes);
    });
  }

  const { total } = tree.root;
  return {
    span,
    ...rounded({ writes: total.writes, bytes: total.bytes + pathless.failedBytes + pathless.sessionBytes }),
    pathless:
      serverPath === '/' && !options.withoutPathless
        ? { ...pathless, sessionBytes: Math.round(pathless.sessionBytes) }
        : null,
    growth: { nodes: total.nodes, bytes: total.growth },
    isGrowthPartial,
    paths: [...sessionsByPath].map(([{ pattern, path, own }, parts]) => ({
      ...{ pattern, path, ...rounded(own) },
      sessions: parts.top().map(([session, counts]) => ({ session: sessions.idOf(session), ...rounded(counts) })),
    })),
    sessions: [...pathsBySession].map(([session, parts]) => ({
      ...{
        session: sessions.idOf(session),
        ...rounded(sessions.countsOf(session)),
        failed: sessions.failed[session] as number,
      },
      paths: parts.top().map(([{ pattern, path }, counts]) => ({ pattern, path, ...rounded(counts) })),
    })),
    subtrees: mostGrown(patterns, order === 'bytes' ? 'growth' : 'nodes', limit).map(({ pattern, path, total }) => ({
      ...{ pattern, path, nodes: total.nodes, bytes: total.growth },
    })),
  };
}

/** Adds every write to its pattern and to its session. */
function tally(counted: readonly CountedSegment[], sessions: SessionCounts) {
  const pathless = { failed: 0, failedBytes: 0, sessionsOpened: 0, sessionBytes: 0 };
  let isGrowthPartial = false;
  const spans = counted.flatMap(({ writes, patterns, sessionOf }) => {
    const { segment } = writes;
    const span = writes.forEach((change, node, localSession, bytes) => {
      const session = sessionOf(localSession);
      (sessions.bytes[session] as number) += bytes;
      if (change === NONE) {
        (sessions.failed[session] as number)++;
        pathless.failed++;
        pathless.failedBytes += bytes;
        return;
      }
      const type = segment.typeOf(change);
      if (node === NONE) {
        if (type === TYPE.createSession) pathless.sessionsOpened++;
        pathless.sessionBytes += bytes;
        return;
      }
      (sessions.writes[session] as number)++;
      const { own } = patterns.of(node);
      const growth = growthOf(segment, change, node);
      own.writes++;
      own.bytes += bytes;
      own.growth += growth ?? 0;
      isGrowthPartial ||= growth === undefined;
      if (type === TYPE.create) own.creates++;
      if (type === TYPE.delete) own.deletes++;
    });
    return span ?? [];
  });
  const [first, last] = [spans[0], spans.at(-1)];
  return { span: first && last ? { from: first.from, to: last.to } : null, pathless, isGrowthPartial };
}

/** Splits one row's writes among sessions, or among paths. Only the parts that are prominent in it matter. */
class Parts<Key> {
  readonly #counts = new Map<Key, WriteCounts>();
  readonly #least: number;

  constructor(
    private readonly by: keyof WriteCounts,
    whole: WriteCounts,
  ) {
    this.#least = whole[by] * PROMINENT_SHARE;
  }

  /** A key that has too little in all rows together is not followed, so a million short sessions take no memory. */
  add(key: Key, totalOfKey: number, bytes: number): void {
    if (totalOfKey < this.#least) return;
    const counts = this.#counts.get(key);
    if (!counts) return void this.#counts.set(key, { writes: 1, bytes });
    counts.writes++;
    counts.bytes += bytes;
  }

  top(): [Key, WriteCounts][] {
    const prominent = [...this.#counts].filter(([, counts]) => counts[this.by] >= this.#least);
    return firstSorted(prominent, MAX_PARTS, ([, a], [, b]) => b[this.by] - a[this.by]);
  }
}

function rounded({ writes, bytes }: WriteCounts): WriteCounts {
  return { writes, bytes: Math.round(bytes) };
}
