import { z } from 'zod';
import { lockLister, type MonitoredLocks, mergeLocks } from '@/lib/admin/locks/lock-list';
import { lockRootsOf, withWriteLockGrants } from '@/lib/admin/locks/lock-roots';
import { locksAtPathSource } from '@/lib/admin/locks/locks-at-path';
import { evictHolder } from '@/lib/admin/tree/node-writes';
import { mapSource, type Source } from '@/lib/live';
import type { UserRights } from '@/lib/model/access';
import { ZoodeckError } from '@/lib/model/errors';
import { hexIdSchema, nodePathSchema } from '@/lib/model/input-schemas';
import { parseContender, parseContenderIn } from '@/lib/model/locks/contenders';
import { configFileOfWriteLock, type LockList } from '@/lib/model/locks/view';
import { isWithin, nameOf, parentOf } from '@/lib/model/paths';
import type { TreeContext } from '../cluster-context';
import { defineCommand, defineTopic } from '../define-use-case';
import { visibleLocks, visiblePaths } from '../monitor/filter-by-rights';
import { noOutput } from '../schemas/fields';
import { watchTogether } from '../sources';
import { lockListSchema } from './output-schemas';

export const lockUseCases = {
  'locks.within': defineTopic({
    needs: 'tree',
    input: z.object({ path: nodePathSchema, page: z.int().nonnegative().optional() }),
    output: lockListSchema,
    paths: ({ path }, { connections }, rights) => {
      const isKnown = visiblePaths(withWriteLockGrants(rights, connections.settings.configRoots), [path]).length > 0;
      return isKnown ? [] : [path];
    },
    source: ({ path, page }, context, rights) => lockListSource(context, rights, { path, page }),
  }),

  'locks.release': defineCommand({
    description: { done: 'Forced the release of a lock', asked: 'force the release of a lock', zh: '强制释放锁' },
    input: z.object({ path: nodePathSchema, token: hexIdSchema }),
    output: noOutput,
    role: 'admin',
    paths: ({ path }, { connections }) => [configFileOfWriteLock(connections.settings.configRoots, path) ?? path],
    overwrites: true,
    async run({ path, token }, { connections, activity }, { name }) {
      const directory = parseContender(nameOf(path)) && (await connections.zk.exists(parentOf(path)));
      if (directory === null) throw new ZoodeckError('HOLDER_GONE', { path });
      if (!directory || !parseContenderIn(directory, nameOf(path))) throw new ZoodeckError('NOT_A_CONTENDER', { path });
      await activity.interventions.onLock({ path, token }, name, () => evictHolder(connections.zk, path, token));
    },
  }),
};

/** What the Locks screen shows. The monitor follows the lock roots; any other path is followed while someone looks. */
function lockListSource(
  { connections: { zk, settings }, monitor }: TreeContext,
  rights: UserRights,
  { path, page }: { path: string; page: number | undefined },
): Source<LockList> {
  const monitored = monitor.locks;
  const roots = lockRootsOf(settings);
  const listLocks = lockLister(path, page);
  const list = (all: MonitoredLocks, searched: LockList['searched']) => ({
    ...listLocks(visibleLocks(rights, settings.configRoots, all)),
    searched,
  });
  if (roots.some((root) => isWithin(path, root))) return mapSource(monitored, (all) => list(all, 'all'));
  if (path === '/') return mapSource(monitored, (all) => list(all, 'roots'));

  const atPath = locksAtPathSource(zk, path, roots);
  const elsewhere = 'withHoldTimes' in monitor ? mapSource(atPath, (locks) => monitor.withHoldTimes(locks)) : atPath;
  return {
    watch: (invalidate) => watchTogether([monitored, elsewhere], invalidate),
    async read() {
      const [under, outside] = await Promise.all([monitored.read(), elsewhere.read()]);
      return list(mergeLocks(under, outside), outside.isWhole ? 'all' : 'part');
    },
  };
}
