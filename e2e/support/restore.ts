/** A tree with everything that a restored server must get right, and servers that start from a written folder. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { ConnectionOptions, TreeReader, ZooKeeper } from '@/lib/zk';
import { createConnection } from '@/lib/zk/connection';
import { readWholeTree } from './history';

export const OWNER = { digest: { user: 'owner', password: 'secret' } };
const PATIENT = { sessionTimeout: 240_000, connectTimeout: 120_000 };

/** Without Zoodeck's write rules, so that it can set a quota. */
export function connectTo(hosts: string, options: ConnectionOptions = OWNER) {
  const zk = createConnection(hosts, { ...PATIENT, ...options }, []);
  onTestFinished(() => zk.close());
  return zk;
}

export async function writeVariedTree(zk: ZooKeeper, { hasNodeModes = true } = {}): Promise<void> {
  await zk.create('/app', null);
  await zk.create('/app/空', Buffer.of(0, 255));
  await zk.setData('/app/空', Buffer.alloc(0));
  await zk.create('/app/private', Buffer.from('p'));
  await zk.setAcl('/app/private', [{ scheme: 'auth', id: '', permissions: ['read', 'admin'] }]);
  await zk.create('/app/owned', Buffer.from('e'), { mode: 'ephemeral' });
  await zk.create('/queue', null);
  for (let count = 0; count < 3; count++) await zk.create('/queue/job-', null, { sequential: true });
  await zk.delete('/queue/job-0000000002');
  await zk.create('/zookeeper/quota/queue', null);
  await zk.create('/zookeeper/quota/queue/zookeeper_limits', Buffer.from('count=9,bytes=-1'));
  await zk.create('/zookeeper/quota/queue/zookeeper_stats', Buffer.from('count=0,bytes=0'));
  if (!hasNodeModes) return;
  await zk.create('/container', null, { mode: 'container' });
  await zk.create('/container/child', null);
  await zk.create('/ttl', null, { ttl: 86_400_000 });
}

/** Each member of an ensemble writes its own `/zookeeper/config` as it starts. */
export async function readRestorableTree(zk: TreeReader) {
  await zk.sync();
  const { '/zookeeper/config': _, ...nodes } = await readWholeTree(zk);
  return nodes;
}

export function copyDataFolder(written: string, dataDir: string): void {
  cpSync(join(written, 'version-2'), join(dataDir, 'version-2'), { recursive: true });
}
