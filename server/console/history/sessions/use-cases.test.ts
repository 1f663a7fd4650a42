import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serverHas } from '@/e2e/support/capabilities';
import { startServerWithFiles } from '@/e2e/support/history';
import { createKafka, startBroker } from '@/e2e/support/kafka-nodes';
import { digestUser, writeNodes } from '@/e2e/support/nodes';
import { startProxy } from '@/e2e/support/proxy';
import { newDataDir } from '@/e2e/support/store';
import { openTestConsole } from '@/e2e/support/use-cases/test-console';
import { createLocks } from '@/lib/sdk/locks';
import { openConnection } from '@/lib/sdk/write-policy';

const userWith = (name, role, path = '/') => ({ name, grants: [{ role, path }] });
const [admin, viewer] = [userWith('ann', 'admin'), userWith('vic', 'viewer')];

let server, main;

const openConsole = (dataDir) =>
  openTestConsole(server.hosts, { files: [server.files], auditLog: [server.log] }, dataDir);

beforeAll(async () => {
  server = await startServerWithFiles({ audits: true });
  main = await openConsole();
  // It waits for the worker to start.
  await sessionFor(admin, '0x1');
}, 180_000);

afterAll(async () => {
  await main?.close();
  await server?.dispose();
});

async function connect(options, hosts = server.hosts) {
  const zk = openConnection(hosts, { connectTimeout: 30_000, sessionTimeout: 60_000, ...options });
  onTestFinished(() => zk.close());
  await zk.connected();
  return zk;
}

async function answer(user, name, input, console = main) {
  const { error, value } = await console.call(user, name, input);
  expect(error, name).toBeUndefined();
  return value;
}

const sessionFor = (user, id) => answer(user, 'history.session', { id });
const changesFor = async (user, path, console) =>
  (await answer(user, 'history.changes', { path, recursive: true }, console)).entries.toReversed();

test('a session that has ended keeps the address and the names that it had, though no page was open', async () => {
  const [broker, worker] = await Promise.all([connect(), connect()]);
  await createKafka(broker, '/kafka', {});
  await startBroker(broker, '/kafka', 2, { isController: true });
  await createLocks(worker).acquire('/locks/report', { label: 'report-builder' });
  const ids = [broker.session.id, worker.session.id];
  // A dashboard looks for systems as it starts.
  const dataDir = newDataDir();
  const recording = await openConsole(dataDir);
  onTestFinished(recording.close);
  const address = expect.stringMatching(/^127\.0\.0\.1:\d+$/);
  const names = {
    [ids[0]]: { address, server: server.hosts, process: { title: { en: 'Kafka broker 2' } }, isOwn: false },
    [ids[1]]: { address, clientName: expect.stringContaining('report-builder') },
  };
  await expect.poll(() => answer(viewer, 'history.sessions', { ids }, recording)).toMatchObject(names);
  const { ephemeralOwner: owner } = await broker.exists('/kafka/controller');
  await Promise.all([broker.close(), worker.close(), recording.close()]);

  const restarted = await openConsole(dataDir);
  onTestFinished(restarted.close);
  expect(await answer(viewer, 'history.sessions', { ids }, restarted)).toMatchObject(names);
  const { life } = await answer(viewer, 'history.session', { id: owner }, restarted);
  expect(life).toMatchObject({ serverId: expect.any(Number), timeout: 60_000, ended: { hasExpired: false } });
  expect(life.owned.toSorted()).toEqual(['/kafka/brokers/ids/2', '/kafka/controller']);
  expect(BigInt(life.began.zxid)).toBeLessThan(BigInt(life.ended.zxid));

  const ofKafka = await answer(userWith('kim', 'viewer', '/kafka'), 'history.sessions', { ids }, restarted);
  expect(ofKafka[ids[0]]).toMatchObject(names[ids[0]]);
  expect(ofKafka[ids[1]]).toEqual({ isOwn: false });
}, 120_000);

test('a session that begins later is located, and its expiry is told from a close', async () => {
  const proxy = await startProxy(server.port);
  onTestFinished(() => proxy.close());
  const { id } = (await connect({ sessionTimeout: 2000 }, proxy.hosts)).session;
  proxy.refuse();
  const { id: lasting } = (await connect()).session;
  await expect.poll(() => sessionFor(viewer, lasting), { timeout: 40_000 }).toMatchObject({ server: server.hosts });
  await expect
    .poll(async () => (await sessionFor(viewer, id)).life)
    .toMatchObject({ ended: { hasExpired: true }, isOpen: false, timeout: 2000 });
  expect(await sessionFor(viewer, '0x1')).toEqual({ id: '0x1', isOwn: false });
});

test.runIf(serverHas('auditLog'))(
  'ZooKeeper’s audit log names a brief session’s user, to admins of what it changed',
  async () => {
    const zk = await connect({ auth: digestUser('cleanup-job').auth });
    const { id } = zk.session;
    await zk.create('/audited', null);
    await zk.close();

    const address = expect.stringMatching(/^127\.0\.0\.1/);
    await expect.poll(() => sessionFor(admin, id)).toMatchObject({ address, auditUsers: ['cleanup-job'] });
    expect((await sessionFor(userWith('tom', 'admin', '/audited'), id)).auditUsers).toEqual(['cleanup-job']);
    expect(await sessionFor(userWith('tom', 'admin', '/other'), id)).toEqual({ id, isOwn: false });
    const [{ author }] = await changesFor(userWith('eve', 'editor'), '/audited');
    expect(author).toMatchObject({ address, auditUsers: undefined });
    expect((await changesFor(admin, '/audited'))[0].author.auditUsers).toEqual(['cleanup-job']);
  },
);

test('the dashboard’s own writes show their users to admins, also those of a job', async () => {
  const outsider = await connect();
  await writeNodes(outsider, '/own', { 'old/a': '1' });
  const create = (name) =>
    answer(userWith(name, 'editor'), 'tree.create', {
      path: `/own/${name}`,
      data: null,
      sequential: false,
      parents: false,
    });
  await Promise.all(['bob', 'cat', 'dan'].map(create));
  const eve = userWith('eve', 'editor');
  const preview = await answer(eve, 'bulk.preview', { kind: 'delete', paths: ['/own/old'] });
  await answer(eve, 'bulk.job', await answer(eve, 'bulk.start', { id: preview.id }));

  const told = ({ type, path, author }) => `${type} ${path}: ${author.isOwn} ${author.user} ${author.action?.en}`;
  expect((await changesFor(admin, '/own')).map(told).sort()).toEqual([
    ...['bob', 'cat', 'dan'].map((name) => `create /own/${name}: true ${name} Created a node`),
    ...['/own/old/a', '/own/old', '/own'].map((path) => `create ${path}: false undefined undefined`),
    ...['/own/old/a', '/own/old'].map((path) => `delete ${path}: true eve Deleted nodes`),
  ]);
  expect((await changesFor(eve, '/own/bob')).map(told)).toEqual(['create /own/bob: true undefined undefined']);
});
