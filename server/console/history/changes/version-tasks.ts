/** The worker's half of a diff. What it returns is not masked yet. */
import type { NodeVersion, PastTree } from '@/lib/admin/history/types';
import { maySee, type UserRights } from '@/lib/model/access';
import type { Change, ChangeId } from '@/lib/model/history';
import type { OpenedChange } from '@/lib/model/history-views';
import type { ShownVersion, VersionPair } from '@/lib/model/version-pair';
import type { HexId } from '@/lib/model/znode';
import { VisibleHistory } from '../visible-history';
import type { IndexedHistory } from '../worker/indexed-history';
import { findDeleteBurst } from './delete-burst';

/** Null if the files have no such change, or the user may not see it in a list of what is at or below `askedPath`. */
export function openChange(
  history: IndexedHistory,
  id: ChangeId,
  askedPath: string | undefined,
  rights: UserRights,
): OpenedChange<Change> | null {
  const visible = new VisibleHistory(history, rights);
  const details = visible.detailsOf(id, askedPath);
  if (!details) return null;
  const { change, before, after } = details;
  if (change.path === null) return { change };
  const mayBeRoot = (root: string) => maySee(rights, root) && visible.mayList(change, root);
  const burst = findDeleteBurst(history, change, mayBeRoot);
  return { change, versions: { before: shownVersion(before), after: shownVersion(after) }, burst };
}

export function versionsAt(
  history: IndexedHistory,
  path: string,
  from: HexId,
  to: HexId,
  rights: UserRights,
): VersionPair {
  const visible = new VisibleHistory(history, rights);
  function versionIn(tree: PastTree): ShownVersion {
    const node = visible.nodeAt(tree, path);
    return 'error' in node ? { state: node.error === 'NO_NODE' ? 'missing' : 'denied' } : shownVersion(node);
  }
  return {
    before: versionIn(history.trees.at({ zxid: from }, rights)),
    after: versionIn(history.trees.at({ zxid: to }, rights)),
  };
}

function shownVersion(version: NodeVersion): ShownVersion {
  if (!version) return { state: version === null ? 'missing' : 'unknown' };
  const { data, acl = null, stat } = version;
  return { state: 'found', data, acl, ephemeralOwner: stat?.ephemeralOwner ?? undefined };
}
