import { z } from 'zod';
import { listLocksWithin, lockedFileOf, withWriteLocks } from '@/lib/model/lock-view';
import { parseContender } from '@/lib/model/locks';
import { nameOf } from '@/lib/model/paths';
import { ZoodeckError } from '@/lib/model/problems';
import { hexId, nodePath } from '@/lib/model/schemas';
import { evict } from '@/lib/sdk/lease/evict';
import { mapSource } from '@/lib/zk';
import { knownAmong, visibleLocks } from '../monitor/visible';
import { operation, topic } from '../use-case';

export const lockTopics = {
  'locks.within': topic({
    input: z.object({ path: nodePath, page: z.int().nonnegative().optional() }),
    paths: ({ path }, { cluster }, rights) => {
      const isKnown = knownAmong(withWriteLocks(rights, cluster.settings.configRoots), [path]).length > 0;
      return isKnown ? [] : [path];
    },
    source: ({ path, page }, { monitor, cluster }, rights) =>
      mapSource(monitor.locks, (all) =>
        listLocksWithin(visibleLocks(rights, cluster.settings.configRoots, all), path, page),
      ),
  }),
};

export const lockCommands = {
  'locks.release': operation({
    input: z.object({ path: nodePath, token: hexId }),
    role: 'admin',
    paths: ({ path }, { cluster }) => [lockedFileOf(cluster.settings.configRoots, path) ?? path],
    async run({ path, token }, { cluster }) {
      if (!parseContender(nameOf(path))) throw new ZoodeckError('NOT_A_CONTENDER', { path });
      await evict(cluster.zk, path, token);
    },
  }),
};
