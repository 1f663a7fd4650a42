import type { Source } from '@/lib/live';
import { maySee, type UserRights } from '@/lib/model/access';
import { hasCode, ignore } from '@/lib/model/errors';
import { nameOf } from '@/lib/model/paths';
import { CHILD_PAGE_SIZE, type ChildRow } from '@/lib/model/tree/types';
import { type TreeReader, WatchSet } from '@/lib/zk';
import type { TreeContext } from '../cluster-context';
import { ancestorRow, visibleChildrenSource } from './visible-ancestors';

/** A new ACL fires no event, so every row is read again this often. */
const REFRESH_MS = 15_000;

/** One page of a node's children. Only its rows are watched, and only those that changed are read again. */
export function childPageSource(
  context: TreeContext,
  path: string,
  filter: string,
  page: number,
  rights: UserRights,
): Source<ChildRow[]> {
  const zk = context.connections.treeConnection;
  const { pathCipher } = context.masker;
  const list = visibleChildrenSource(context, path, rights);
  /** By path. A row is removed as soon as it may have changed. */
  const current = new Map<string, Promise<ChildRow>>();
  let watches: WatchSet | undefined;

  function rowAt(child: string): Promise<ChildRow> {
    const ancestor = ancestorRow(rights, child);
    if (ancestor) return Promise.resolve(ancestor);
    const row = current.get(child) ?? readRow(zk, child);
    current.set(child, row);
    return row;
  }

  return {
    watch(invalidate) {
      watches = new WatchSet(zk, (event) => {
        current.delete(event.path);
        invalidate();
      });
      const refresh = () => {
        current.clear();
        invalidate();
      };
      const timer = setInterval(refresh, REFRESH_MS).unref();
      const stopRechecking = context.connections.aclRechecks.add(refresh);
      const stopList = list.watch(invalidate);
      return () => {
        clearInterval(timer);
        stopRechecking();
        stopList();
        watches?.stop();
      };
    },
    async read() {
      const matching = await (await list.read()).matching(filter);
      const names = await matching.slice(page * CHILD_PAGE_SIZE, (page + 1) * CHILD_PAGE_SIZE);
      const children = new Set(names.map((name) => pathCipher.decryptChildPath(path, name)));
      for (const child of current.keys()) if (!children.has(child)) current.delete(child);
      watches?.update([...children].filter((child) => maySee(rights, child)));
      const shown = (row: ChildRow) => ({ ...row, name: pathCipher.encryptName(path, row.name) });
      return Promise.all([...children].map((child) => rowAt(child).then(shown))).catch((error: unknown) => {
        current.clear();
        throw error;
      });
    },
  };
}

/** Asks for the ACL: the one call that tells whether a node is readable and brings neither its data nor its children. */
async function readRow(zk: TreeReader, path: string): Promise<ChildRow> {
  const name = nameOf(path);
  try {
    const { acl, stat } = await zk.getAcl(path);
    // The admin permission alone is enough to read the ACL, so reading the data must be tried too.
    if (acl.some(({ permissions }) => permissions.includes('admin') && !permissions.includes('read'))) {
      await zk.getData(path);
    }
    return { name, denied: false, stat: summaryOf(stat) };
  } catch (error) {
    if (hasCode(error, 'NO_NODE')) return { name, denied: false, stat: null };
    if (!hasCode(error, 'NO_AUTH')) throw error;
    const stat = await zk.exists(path).catch(ignore('NO_AUTH'));
    return { name, denied: true, stat: stat ? summaryOf(stat) : null };
  }
}

function summaryOf({ mzxid, pzxid, cversion, ephemeralOwner, dataLength, numChildren }: NonNullable<ChildRow['stat']>) {
  return { mzxid, pzxid, cversion, ephemeralOwner, dataLength, numChildren };
}
