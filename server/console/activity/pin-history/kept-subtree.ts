/** Puts a subtree together from the versions of its nodes, for a restore. It gives only states that were really seen. */
import { hasRole, type UserRights } from '@/lib/model/access';
import type { PinnedSubtree } from '@/lib/model/activity/entry';
import type { PinnedState } from '@/lib/model/activity/pin-history';
import type { RestoreRequest } from '@/lib/model/bulk/request';
import { ZoodeckError } from '@/lib/model/errors';
import { isWithin, parentOf, pathPrefixes } from '@/lib/model/paths';
import type { StoredVersion } from '@/server/store/pin-versions/version-row';
import type { ClusterContext, RecordsContext } from '../../cluster-context';
import { type KeptNode, PinnedTreeReader } from './pinned-tree-reader';
import { isRestorable } from './version-finder';

export type PinContext = Pick<RecordsContext, 'connections' | 'store'>;

/** The pin must be this cluster's and reach `path`, since that is all that the gate has checked. */
export async function pinWithHistory({ connections, store }: PinContext, history: number, path: string) {
  const pins = await store.pins.list(connections.settings.id);
  const pin = pins.find((one) => one.history?.id === history && isWithin(path, one.path));
  if (!pin) throw new ZoodeckError('PIN_VERSION_GONE', {});
  return pin;
}

/** Whoever closes a node's ACL to the dashboard must not find its data still on show in the past. */
export function isHiddenFrom(rights: UserRights, version: StoredVersion, others: readonly StoredVersion[]): boolean {
  const wasHiddenSince = others.some(({ id, type }) => type === 'hidden' && id > version.id);
  return wasHiddenSince && !hasRole(rights, 'admin', version.path);
}

/** Throws unless the subtree really was in this state at some instant. `time` is when it was first seen so. */
export async function loadKeptSubtree(
  context: Pick<ClusterContext, 'connections' | 'store'>,
  { path: root, onlyNode }: Pick<RestoreRequest, 'path' | 'onlyNode'>,
  state: PinnedState,
  rights: UserRights,
) {
  const { pinVersions } = context.store;
  const pin = await pinWithHistory(context, state.history, root);
  const held = new Map<string, StoredVersion>();
  const forbidden = new Set<string>();
  for await (const version of versionsDownFrom(context, pin, state.history, root)) {
    const was = held.get(version.path);
    if (holdsAt(version, state.reading)) held.set(version.path, version);
    else if (was && isHiddenFrom(rights, was, [version])) forbidden.add(version.path);
  }
  const restorable = [...held.values()].filter((version) => isRestorable(version) && !forbidden.has(version.path));
  const values = await pinVersions.dataOf(restorable);
  // Last, since pruning may have gone on meanwhile.
  const seen = await pinVersions.readingUpTo(state.history, state.reading);
  const kept = await pinVersions.keptReadings(state.history);
  if (!seen || !kept || state.reading < kept.first || state.reading > kept.last)
    throw new ZoodeckError('PIN_VERSION_GONE', {});
  const { changing } = seen;
  const isLeaf = held.get(root)?.stat?.numChildren === 0 && ![...held.keys()].some((path) => parentOf(path) === root);
  const wasChanging = changing !== null && (isWithin(changing, root) || isWithin(root, changing));
  if (wasChanging && !onlyNode && !isLeaf) throw new ZoodeckError('PIN_STATE_MIXED', { path: root });

  const nodes = new Map<string, KeptNode | 'unknown'>();
  for (const { id, path, stat, acl, counter } of held.values()) {
    const data = values.get(id);
    const isKept = data !== undefined && stat && acl && counter !== null;
    nodes.set(path, isKept ? { data, stat, acl: [...acl], counter } : 'unknown');
  }
  // What lay below a hidden node is unknown, even if no version says so.
  if (!nodes.has(root) && pathPrefixes(root).some((path) => held.get(path)?.type === 'hidden'))
    nodes.set(root, 'unknown');
  const tree = new PinnedTreeReader(context.connections.zk.chroot, pin.path, nodes);
  const time = seen.number < kept.first ? (pin.history?.since ?? seen.seenAt) : seen.seenAt;
  return { tree, time, isNotKept: (path: string) => !forbidden.has(path) };
}

export function holdsAt({ reading, replacedIn }: StoredVersion, at: number): boolean {
  return reading <= at && (replacedIn === null || replacedIn > at);
}

/** Those of the nodes from the pin down to `root`, which a restore may have to create, and of all below it. */
async function* versionsDownFrom({ store }: PinContext, pin: PinnedSubtree, history: number, root: string) {
  const above = root === '/' ? [] : ['/', ...pathPrefixes(parentOf(root))];
  for (const path of above.filter((one) => isWithin(one, pin.path)))
    yield* (await store.pinVersions.versionsOf(history, path)).reverse();
  yield* store.pinVersions.versionsWithin(history, root);
}
