/** Gives the History screen something to find: a subtree that one client set up, and another deleted by mistake. */
import { ignore } from '@/lib/model/errors';
import { openConnection } from '@/lib/sdk/write-policy';
import type { Connection } from '@/lib/zk';

const json = (value: unknown) => Buffer.from(JSON.stringify(value, null, 2));

const CHECKOUT = '/shop/checkout';
const LIMITS = { maxItems: 50, maxTotal: 2000, currency: 'EUR' };
const NODES = {
  '/shop/catalog': { pageSize: 24, sort: 'popularity' },
  [CHECKOUT]: { enabled: true },
  [`${CHECKOUT}/limits`]: LIMITS,
  [`${CHECKOUT}/gateway`]: { url: 'https://pay.example.com/v2', timeoutMs: 3000, password: 'only-a-sample' },
  [`${CHECKOUT}/regions`]: ['east', 'west'],
};

export async function seedIncident(hosts: string): Promise<void> {
  await asUser(hosts, 'deployer', async (zk) => {
    for (const [path, value] of Object.entries(NODES)) {
      await zk.create(path, json(value), { parents: 'persistent' }).catch(ignore('NODE_EXISTS'));
    }
    await zk.setData(`${CHECKOUT}/limits`, json({ ...LIMITS, maxTotal: 5000 }));
    await zk.setData('/shop/catalog', json({ pageSize: 48, sort: 'popularity' }));
  });
  await asUser(hosts, 'cleanup-job', async (zk) => {
    const doomed = Object.keys(NODES).filter((path) => path.startsWith(CHECKOUT));
    for (const path of doomed.reverse()) await zk.delete(path).catch(ignore('NO_NODE', 'NOT_EMPTY'));
  });
}

/** The login is only for the server's audit log. No ACL asks for it. */
async function asUser(hosts: string, user: string, work: (zk: Connection) => Promise<void>): Promise<void> {
  const zk = openConnection(hosts, { connectTimeout: 30_000, digest: { user, password: 'only-a-sample' } });
  await work(zk).finally(() => zk.close());
}
