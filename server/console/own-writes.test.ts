import { expect } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { OP } from '@/e2e/support/proxy';
import { openConnection } from '@/lib/sdk/write-policy';
import { OwnWrites } from './own-writes';

function observe(hosts, onTestFinished) {
  const ownWrites = new OwnWrites();
  const runs = [];
  ownWrites.onRun((run) => runs.push(run));
  const zk = openConnection(hosts, { connectTimeout: 30_000, sessionTimeout: 60_000 }, ownWrites.observe);
  onTestFinished(() => zk.close());
  return {
    zk,
    as: (user, work) => ownWrites.during({ user, action: 'test' }, work),
    /** Everyone to whom the creation of that node is ascribed. */
    async creatorsOf(path, session = zk.session.id) {
      const zxid = BigInt((await zk.exists(path)).czxid);
      const found = runs.filter((run) => run.session === session && run.from <= zxid && zxid <= run.to);
      return [...new Set(found.map(({ user }) => user))];
    },
    runs,
  };
}

test('users who write at once through one session each get their own writes', async ({ hosts, onTestFinished }) => {
  const { zk, as, creatorsOf } = observe(hosts, onTestFinished);
  const pathsOf = (user) => Array.from({ length: 20 }, (_, index) => `/${user}${index}`);
  async function write(user) {
    for (const [index, path] of pathsOf(user).entries()) {
      await (index % 2 ? zk.create(path, null) : zk.multi([{ type: 'create', path, data: null }]));
      await zk.multi([{ type: 'delete', path: '/missing' }]).catch(() => {});
    }
  }
  await Promise.all([as('ann', () => write('ann')), write('nobody'), as('bob', () => write('bob'))]);
  for (const user of ['ann', 'bob', 'nobody']) {
    for (const path of pathsOf(user)) expect(await creatorsOf(path), path).toEqual(user === 'nobody' ? [] : [user]);
  }
});

test('a job’s many writes make one run, on a session of its own too', async ({ hosts, onTestFinished }) => {
  const { zk, as, creatorsOf, runs } = observe(hosts, onTestFinished);
  const session = zk.openSession();
  await as('ann', () => Promise.all(['/a', '/b', '/c'].map((path) => session.create(path, null))));
  expect(new Set(runs.map(({ from }) => from)).size).toBe(1);
  expect([await creatorsOf('/c', session.id), await creatorsOf('/c')]).toEqual([['ann'], []]);
});

test('a write whose reply was lost is nobody’s, though it lies between two of one user', async ({
  proxy,
  onTestFinished,
}) => {
  const { zk, as, creatorsOf } = observe(proxy.hosts, onTestFinished);
  await as('ann', async () => {
    await zk.create('/before', null);
    const dropped = proxy.dropReply(OP.CREATE);
    await expect(as('bob', () => zk.create('/lost', null))).rejects.toMatchObject({ code: 'CONNECTION_LOSS' });
    await dropped;
    await zk.create('/after', null);
  });
  expect(await Promise.all(['/before', '/lost', '/after'].map((path) => creatorsOf(path)))).toEqual([
    ['ann'],
    [],
    ['ann'],
  ]);
});

test('what a command leaves running is not its user’s', async ({ hosts, onTestFinished }) => {
  const { zk, as, creatorsOf } = observe(hosts, onTestFinished);
  let release, later;
  const released = new Promise((resolve) => (release = resolve));
  await as('ann', async () => {
    later = released.then(() => zk.create('/later', null));
  });
  await as('bob', () => {
    release();
    return later;
  });
  expect(await creatorsOf('/later')).toEqual([]);
});
