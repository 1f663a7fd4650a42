/** Tells whether two sets of files that share no transaction come from one ensemble. */
import { hasCode } from '../../../model/errors';
import { joinPath } from '../../../model/paths';
import { openTreeAt } from '../open-history';
import type { PastTree } from '../types';

/**
 * A node that both newest trees have, created by the same zxid in the same millisecond, proves it. `unknown` means that
 * a tree cannot be read, or that the server has no node old enough for the archive to have it too.
 */
export function compareOrigins(archive: string, source: readonly string[]): 'same' | 'different' | 'unknown' {
  return withNewestTree([archive], (archived) => withNewestTree(source, (live) => compareTrees(archived, live)));
}

function compareTrees(archived: PastTree, live: PastTree): 'same' | 'different' | 'unknown' {
  const end = BigInt(archived.position.zxid);
  let verdict: 'different' | 'unknown' = 'unknown';
  // A shared node's ancestors are shared too, so only the top level matters.
  for (const path of live.childrenOf('/').map((name) => joinPath('/', name))) {
    const stat = live.nodeAt(path)?.stat;
    if (!stat || BigInt(stat.czxid) === 0n || BigInt(stat.czxid) > end) continue;
    const other = archived.nodeAt(path)?.stat;
    if (other?.czxid === stat.czxid && other.ctime === stat.ctime) return 'same';
    verdict = 'different';
  }
  return verdict;
}

function withNewestTree<Result>(folders: readonly string[], work: (tree: PastTree) => Result): Result | 'unknown' {
  try {
    const { tree, close } = openTreeAt(folders, undefined, { ignoreDigest: true });
    try {
      return work(tree);
    } finally {
      close();
    }
  } catch (error) {
    if (hasCode(error, 'HISTORY_NOT_COVERED', 'HISTORY_NO_FILES')) return 'unknown';
    throw error;
  }
}
