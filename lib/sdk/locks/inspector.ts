import { type LockState, parseContender } from '../../model/locks';
import { assertPath, joinPath, nameOf, parentOf } from '../../model/paths';
import { ignore } from '../../model/problems';
import { walk, type ZooKeeper } from '../../zk';
import { readNodes } from '../lease/read-nodes';
import { childOf, describeLock } from './describe';
import { joinSemaphores } from './semaphores';

/** Who holds and who waits, whichever client they use. A missing directory is an idle lock. Writes nothing. */
export async function inspectLock(zk: ZooKeeper, path: string): Promise<LockState> {
  const listing = await zk.getChildren(path).catch(ignore('NO_NODE'));
  const names = listing?.children.some(parseContender) ? listing.children : [];
  const nodes = await readNodes(
    zk,
    names.map((name) => joinPath(path, name)),
  );
  return describeLock(
    path,
    [...nodes].map(([child, node]) => childOf(child, node)),
  );
}

/** The locks in use at or below `root`, by path. Directories that we may not read go to `onDenied`. */
export async function listLocks(zk: ZooKeeper, root: string, onDenied?: (path: string) => void): Promise<LockState[]> {
  assertPath(root);
  const directories = new Set<string>();
  for await (const nodes of walk(zk, root)) {
    for (const node of nodes) {
      const dialect = parseContender(nameOf(node.path))?.dialect ?? 'unknown';
      if (dialect === 'unknown' && !('stat' in node)) onDenied?.(node.path);
      // Persistent nodes with such names are a queue of jobs, or numbered records.
      const isPersistent = 'stat' in node && node.stat.ephemeralOwner === null;
      if (dialect !== 'unknown' && !isPersistent && node.path !== root) directories.add(parentOf(node.path));
    }
  }
  const locks = await Promise.all([...directories].map((path) => inspectLock(zk, path)));
  return joinSemaphores(locks.filter(({ contenders }) => contenders.length > 0));
}
