import { refusedPermissions } from '@/lib/admin/tree';
import { watchNodeAndAcl } from '@/lib/admin/tree/watch-node-and-acl';
import type { Source } from '@/lib/live';
import type { UserRights } from '@/lib/model/access';
import { hasCode, ignore } from '@/lib/model/errors';
import type { NodeView, NodeViewWithPermissions } from '@/lib/model/tree/types';
import type { TreeReader } from '@/lib/zk';
import { isLive, type TreeContext } from '../cluster-context';

/** One node, with its data masked. While only its children change, only its stat is read again. */
export function nodeSource(context: TreeContext, path: string, rights: UserRights): Source<NodeViewWithPermissions> {
  const { connections, masker } = context;
  const zk = connections.treeConnection;
  let last: NodeViewWithPermissions | undefined;
  let isLastOutdated = true;

  async function withNewStat(known: NodeViewWithPermissions | undefined) {
    if (known?.state !== 'found') return undefined;
    const stat = await zk.exists(path).catch(ignore('NO_AUTH'));
    return stat?.mzxid === known.stat.mzxid && stat.aversion === known.stat.aversion ? { ...known, stat } : undefined;
  }

  async function readWhole(): Promise<NodeViewWithPermissions> {
    const node = await readNode(zk, path);
    const acl = node.state !== 'missing' && node.acl;
    const refused =
      acl && isLive(context)
        ? await refusedPermissions(context.connections.treeConnection, connections.settings, acl)
        : [];
    return { ...(await masker.maskNode(path, node, rights)), refused };
  }

  return {
    watch(invalidate) {
      const onEvent = (type: string) => {
        isLastOutdated ||= type !== 'children';
        invalidate();
      };
      return watchNodeAndAcl(zk, path, onEvent, connections.aclRechecks);
    },
    async read() {
      const known = isLastOutdated ? undefined : last;
      isLastOutdated = false;
      // So that the read after a failed one starts afresh.
      last = undefined;
      last = (await withNewStat(known)) ?? (await readWhole());
      return last;
    },
  };
}

async function readNode(zk: TreeReader, path: string): Promise<NodeView> {
  try {
    const [content, access] = await Promise.all([
      zk.getData(path).catch(ignore('NO_AUTH')),
      zk.getAcl(path).catch(ignore('NO_AUTH')),
    ]);
    const acl = access?.acl ?? null;
    // Two reads: an ACL change must be checked against the version of the ACL that is shown.
    if (content)
      return {
        state: 'found',
        data: content.data,
        stat: { ...content.stat, aversion: (access ?? content).stat.aversion },
        acl,
      };
    // Newer servers withhold the stat of a node that may not be read.
    const stat = access?.stat ?? (await zk.exists(path).catch(ignore('NO_AUTH')));
    return stat === null ? { state: 'missing' } : { state: 'denied', stat: stat ?? null, acl };
  } catch (error) {
    if (hasCode(error, 'NO_NODE')) return { state: 'missing' };
    throw error;
  }
}
