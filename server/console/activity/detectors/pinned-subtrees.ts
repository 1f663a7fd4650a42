import { combineStops, type Source, type Stop } from '@/lib/live';
import { PIN_LIMITS } from '@/lib/model/activity/entry';
import { PIN_HISTORY_LIMITS } from '@/lib/model/activity/pin-history';
import { MIB } from '@/lib/model/bulk/limits';
import { ZoodeckError } from '@/lib/model/errors';
import { pathPrefixes } from '@/lib/model/paths';
import type { HexId } from '@/lib/model/znode';
import {
  type CachedNode,
  type DeniedNode,
  type NodeStat,
  SubtreeCache,
  type TreeReader,
  type WatchableTree,
  type WatchEvent,
  walkStats,
} from '@/lib/zk';
import { ACL_RECHECK_MS } from '../../sources';
import { type ChangeDetector, detectorWithMemory, type LastSeen, type Observation } from './change-detector';

type LastSeenNode = [created: HexId, written: HexId] | 'denied';

type NodeChange = 'created' | 'changed' | 'deleted';

export interface PinnedTree {
  size: number;
  /** The nodes that have changed since the last call. One that has gone is undefined, even if no read ever saw it. */
  takeChanges(): ReadonlyMap<string, CachedNode | undefined>;
}

/** Sees all that the source of a pinned subtree reads, with the data. */
export interface PinObserver {
  /** Calls `recheck` with nodes that have changed without an event. */
  watch(recheck: (paths: string[]) => void): Stop;
  onEvent(event: WatchEvent): void;
  /** During a read, for each node that differs, and without a node for each that has gone. */
  onNode(path: string, node: CachedNode | undefined): void;
  /** The read ends only after this. `outdatedPaths` is as `SubtreeCache` gives it. */
  afterRead(outdatedPaths: ReadonlySet<string> | undefined): Promise<void>;
}

/** The subtree as it is, for a new pin. One that is too large is refused without being read to its end. */
export async function readPinBaseline(
  zk: TreeReader,
  root: string,
  { keepValues = false } = {},
): Promise<LastSeen<LastSeenNode>> {
  const { valueBytes, subtreeBytes } = PIN_HISTORY_LIMITS;
  const lastSeen = new Map<string, LastSeenNode>();
  let bytes = 0;
  for await (const nodes of walkStats(zk, root)) {
    for (const node of nodes) {
      lastSeen.set(node.path, toLastSeen(node));
      if ('stat' in node && node.stat.dataLength <= valueBytes) bytes += node.stat.dataLength;
    }
    if (lastSeen.size > PIN_LIMITS.nodes)
      throw new ZoodeckError('PIN_TOO_LARGE', { path: root, limit: PIN_LIMITS.nodes });
  }
  if (lastSeen.get(root) === 'denied') throw new ZoodeckError('NO_AUTH', { path: root });
  if (keepValues && bytes > subtreeBytes)
    throw new ZoodeckError('PIN_TOO_LARGE', { variant: 'values', path: root, limit: subtreeBytes / MIB });
  return lastSeen;
}

/** Without an observer, it reads no data. */
export function pinnedTreeSource(zk: WatchableTree, root: string, observer?: PinObserver): Source<PinnedTree> {
  const touched = new Set<string>();
  const deleted = new Set<string>();
  const cache = new SubtreeCache(zk, root, {
    ...(observer ? { wantsData: () => false, recheckMs: ACL_RECHECK_MS } : { statsOnly: true }),
    onChange(path, node) {
      touched.add(path);
      observer?.onNode(path, node);
    },
  });
  function onEvent(event: WatchEvent) {
    if (event.type === 'deleted') deleted.add(event.path);
    observer?.onEvent(event);
  }
  let changes = new Map<string, CachedNode | undefined>();
  const takeChanges = () => {
    const taken = changes;
    changes = new Map();
    return taken;
  };
  return {
    watch(invalidate) {
      function recheck(paths: string[]) {
        cache.recheck(paths);
        invalidate();
      }
      const stops = [cache.watch(invalidate), zk.watch(root, onEvent, { recursive: true })];
      return combineStops(observer ? [...stops, observer.watch(recheck)] : stops);
    },
    async read() {
      const nodes = await cache.read();
      for (const path of deleted) {
        if (nodes.has(path) || touched.has(path)) continue;
        touched.add(path);
        observer?.onNode(path, undefined);
      }
      for (const path of touched) changes.set(path, nodes.get(path));
      touched.clear();
      deleted.clear();
      if (nodes.size <= PIN_LIMITS.nodes) await observer?.afterRead(cache.outdatedPaths);
      return { size: nodes.size, takeChanges };
    },
  };
}

/** With `keepsValues`, each entry says which version it is about. */
export function pinChangeDetector(root: string, keepsValues = false): ChangeDetector<PinnedTree, LastSeenNode> {
  return detectorWithMemory(function* ({ state, previous }, lastSeen) {
    function observation(
      path: string,
      seen: LastSeenNode | undefined,
      changes: NodeChange[],
    ): Observation<LastSeenNode> {
      const eventOf = (change: NodeChange) => {
        const node = change === 'deleted' ? lastSeen.get(path) : seen;
        return { type: `node.${change}` as const, ...(keepsValues && Array.isArray(node) && { zxid: node[1] }) };
      };
      const entries = changes.map((change) => ({ kind: 'node' as const, path, subject: root, event: eventOf(change) }));
      return { key: path, seen, changes: entries };
    }

    const changed = state.takeChanges();
    const isDenied = (path: string) => lastSeen.get(path) === 'denied';
    const readWhole = previous ? [...changed.keys()].filter(isDenied) : [root];
    for (const [path, node] of changed) {
      if (node) yield observation(path, toLastSeen(node), changesOf(lastSeen.get(path), toLastSeen(node)));
    }
    for (const { path, isBelowDenied } of findGonePaths(changed, readWhole, lastSeen, isDenied)) {
      if (!lastSeen.has(path)) yield observation(path, undefined, ['created', 'deleted']);
      else if (!isBelowDenied) yield observation(path, undefined, ['deleted']);
    }
  });
}

/**
 * The nodes that a read no longer found. The subtrees at `readWhole` were read whole, so whatever was `known` in them and
 * is not among the changes has gone too. One that lies below a denied node may well still exist.
 */
export function findGonePaths(
  changed: ReadonlyMap<string, unknown>,
  readWhole: readonly string[],
  known: ReadonlyMap<string, unknown>,
  isDenied: (path: string) => boolean,
): { path: string; isBelowDenied: boolean }[] {
  const gone = new Set([...changed.keys()].filter((path) => changed.get(path) === undefined));
  const tops = new Set(readWhole);
  const pathsDownTo = (path: string) => ['/', ...pathPrefixes(path)];
  for (const path of tops.size > 0 ? known.keys() : []) {
    if (!changed.has(path) && pathsDownTo(path).some((above) => tops.has(above))) gone.add(path);
  }
  const hides = (path: string) => !gone.has(path) && isDenied(path);
  return [...gone].map((path) => ({ path, isBelowDenied: pathsDownTo(path).some(hides) }));
}

function changesOf(was: LastSeenNode | undefined, is: LastSeenNode): NodeChange[] {
  if (!was) return ['created'];
  if (was === 'denied' || is === 'denied') return [];
  if (was[0] !== is[0]) return ['deleted', 'created'];
  return was[1] === is[1] ? [] : ['changed'];
}

function toLastSeen(node: NodeStat | DeniedNode): LastSeenNode {
  return 'error' in node ? 'denied' : [node.stat.czxid, node.stat.mzxid];
}
