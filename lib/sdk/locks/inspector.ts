import { type LockState, parseContender } from '../../model/locks';
import { assertPath, joinPath, nameOf, parentOf } from '../../model/paths';
import { ignore } from '../../model/problems';
import { walk, type ZooKeeper } from '../../zk';
import { readNodes } from '../lease/read-nodes';
import { childOf, describeLock, mayBeLive } from './describe';
import { joinSemaphores } from './semaphores';

/** Under heavy contention, all who were listed may have had their turn before they are read. */
const MAX_ROUNDS = 8;

/** Who holds and who waits, whichever client they use. A missing directory is an idle lock. Writes nothing. */
export async function inspectLock(zk: ZooKeeper, path: string): Promise<LockState> {
  for (let round = 1; ; round++) {
    const listing = await zk.getChildren(path).catch(ignore('NO_NODE'));
    const names = listing?.children.some(parseContender) ? listing.children : [];
    const nodes = await readNodes(
      zk,
      names.map((name) => joinPath(path, name)),
    );
    const lock = describeLock(
      path,
      [...nodes].map(([child, node]) => childOf(child, node)),
    );
    if (names.length === 0 || lock.contenders.length > 0 || round === MAX_ROUNDS) return lock;
  }
}

/** The locks in use at or below `root`, by path. Directories that we may not read go to `onDenied`. */
export async function listLocks(zk: ZooKeeper, root: string, onDenied?: (path: string) => void): Promise<LockState[]> {
  assertPath(root);
  // By the listing, since a contender may go before it is read.
  const suspects = new Map<string, number>();
  const onListed = (path: string, names: readonly string[]) => {
    const count = names.filter(isOfKnownDialect).length;
    if (count > 0) suspects.set(path, count);
  };
  for await (const nodes of walk(zk, root, { onListed })) {
    for (const node of nodes) {
      if (!isOfKnownDialect(nameOf(node.path))) {
        if (!('stat' in node)) onDenied?.(node.path);
      } else if ('stat' in node && node.stat.ephemeralOwner === null) {
        // So that a long queue of jobs is not read twice.
        const directory = parentOf(node.path);
        suspects.set(directory, (suspects.get(directory) ?? 0) - 1);
      }
    }
  }
  const directories = [...suspects].flatMap(([path, count]) => (count > 0 ? [path] : []));
  const locks = await Promise.all(directories.map((path) => inspectLock(zk, path)));
  return joinSemaphores(locks.filter(({ contenders }) => contenders.some(mayBeLive)));
}

function isOfKnownDialect(name: string): boolean {
  return (parseContender(name)?.dialect ?? 'unknown') !== 'unknown';
}
