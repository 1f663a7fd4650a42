import type { AclEntry, Stat } from '../model/node';
import { hasCode } from '../model/problems';
import type { ReadFailure, ZooKeeper } from './types';

type AclResult = { acl: AclEntry[]; stat: Stat } | ReadFailure;

/** A quarter of the requests that a server lets wait by default, from all its clients together. */
const WAVE = 250;

/**
 * The ACLs of any number of nodes, in the same order. A multi-read cannot carry them, so each is a request of its own.
 * They go in waves, since sending one for each reply would cost a system call each.
 */
export async function readAcls(zk: Pick<ZooKeeper, 'getAcl'>, paths: readonly string[]): Promise<AclResult[]> {
  const results: AclResult[] = [];
  for (let start = 0; start < paths.length; start += WAVE) {
    const wave = paths.slice(start, start + WAVE).map((path) => zk.getAcl(path).catch(asFailure));
    results.push(...(await Promise.all(wave)));
  }
  return results;
}

function asFailure(error: unknown): ReadFailure {
  if (hasCode(error, 'NO_NODE')) return { error: 'NO_NODE' };
  if (hasCode(error, 'NO_AUTH')) return { error: 'NO_AUTH' };
  throw error;
}
