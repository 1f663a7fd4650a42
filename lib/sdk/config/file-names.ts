import { type ConfigRoot, configFolders, isFileName } from '../../model/config/locations';
import { ignore } from '../../model/problems';
import type { ZooKeeper } from '../../zk';

/** Sorted: the files that exist, or those that have a history. */
export async function fileNames(zk: ZooKeeper, root: ConfigRoot, folder: 'files' | 'history' = 'files') {
  const listing = await zk.getChildren(configFolders(root)[folder]).catch(ignore('NO_NODE'));
  return (listing?.children ?? []).filter((name) => isFileName(root, name)).sort();
}
