/** Who has which release: each client that watches a file keeps an ephemeral node in the file's readers folder. */
import { z } from 'zod';
import type { FileLocation } from '../../model/config/locations';
import type { ConfigReader } from '../../model/config/readers';
import { nameOf } from '../../model/paths';
import { ZoodeckError } from '../../model/problems';
import { jsonOf } from '../../model/text';
import { type Source, SubtreeCache, type ZooKeeper } from '../../zk';
import { decodeIdentity } from '../lease/identity';

const reportSchema = z.object({ revision: z.string(), release: z.number().nullable() });

export function readersSource(zk: ZooKeeper, file: FileLocation): Source<ConfigReader[]> {
  const cache = new SubtreeCache(zk, file.readers, { depth: 1 });
  return {
    watch: (invalidate) => cache.watch(invalidate),
    read: async () =>
      [...(await cache.read())].flatMap(([path, node]) => {
        // A count without the readers that we may not see would be wrong.
        if (!('stat' in node)) throw new ZoodeckError('NO_AUTH', { path });
        const report = reportSchema.safeParse(jsonOf(node.data)).data;
        const { ephemeralOwner: session, mtime: since } = node.stat;
        return report ? [{ id: nameOf(path), identity: decodeIdentity(node.data), session, since, ...report }] : [];
      }),
  };
}
