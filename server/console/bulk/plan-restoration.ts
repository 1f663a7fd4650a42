import { type BulkPlan, planRestore, type RestoreOptions } from '@/lib/admin/bulk';
import type { UserRights } from '@/lib/model/access';
import type { RestoreRequest } from '@/lib/model/bulk/request';
import type { RestoredInstant } from '@/lib/model/bulk/types';
import { ZoodeckError } from '@/lib/model/errors';
import type { TreeReader } from '@/lib/zk';
import { loadKeptSubtree } from '../activity/pin-history/kept-subtree';
import type { ClusterContext } from '../cluster-context';
import { requireHistory } from '../history/cluster-history';

/** A past tree with its secrets, which denies the nodes that the user may not see. */
interface RestoreSource extends Pick<RestoreOptions, 'kindsOf' | 'isNotKept'> {
  tree: TreeReader;
  instant: RestoredInstant;
}

/** The gate has found the user to be an editor of the path, who may therefore reveal the secrets that come back. */
export async function planRestoration(
  request: RestoreRequest,
  context: ClusterContext,
  rights: UserRights,
  options: RestoreOptions,
): Promise<{ plan: BulkPlan; restoredTo: RestoredInstant }> {
  const { path, prune, onlyNode } = request;
  const { tree, instant, ...source } = await openRestoreSource(request, context, rights);
  const plan = await planRestore(context.connections.zk, tree, path, { ...options, ...source, prune, onlyNode });
  return { plan, restoredTo: instant };
}

async function openRestoreSource(
  { at, path, onlyNode }: RestoreRequest,
  context: ClusterContext,
  rights: UserRights,
): Promise<RestoreSource> {
  if ('reading' in at) {
    const { time, ...kept } = await loadKeptSubtree(context, { path, onlyNode }, at, rights);
    return { ...kept, instant: { time, notes: [] } };
  }
  const tree = await requireHistory(context).treeAt(at, rights, { checkDigest: true });
  const { position, notes } = tree;
  // A mismatch at another instant is only a note, since an earlier tree may be whole.
  if (notes.some(({ code, details }) => code === 'HISTORY_DIGEST_DIFFERS' && details.zxid === position.zxid)) {
    throw new ZoodeckError('HISTORY_DIGEST_DIFFERS', { zxid: position.zxid });
  }
  return {
    tree,
    instant: { ...position, notes },
    kindsOf: async (paths) => (await tree.nodesAt(paths)).map((node) => ('error' in node ? undefined : node)),
  };
}

/** For the audit log, so it has no words. */
export function formatRestoredInstant({ time, zxid }: RestoredInstant): string {
  return `${new Date(time).toISOString()}${zxid ? ` (${zxid})` : ''}`;
}
