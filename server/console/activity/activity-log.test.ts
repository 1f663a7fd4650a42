import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { DAY_MS, fakeClock } from '@/e2e/support/clock';
import { test } from '@/e2e/support/fixture';
import { createNodes, writeNodes } from '@/e2e/support/nodes';
import { dubboApplicationEntry, dubboEntry, register } from '@/e2e/support/registry-nodes';
import { connectToStore, runSql } from '@/e2e/support/store';
import { startTestEnsemble } from '@/e2e/support/zookeeper';
import { evictHolder } from '@/lib/admin/tree/node-writes';
import { follow } from '@/lib/live';
import { DEFAULT_CONFIG_ROOTS } from '@/lib/model/config/locations';
import { createConfig } from '@/lib/sdk/config';
import { createSlots } from '@/lib/sdk/slots';
import { openDatabase } from '@/server/store/database';
import { openStore } from '@/server/store/store';
import { ClusterConnections } from '../cluster-connections';
import { startMonitor } from '../monitor/monitor';
import { SecretMasker } from '../secrets/secret-masker';
import { ActivityLog } from './activity-log';
import { pinnedTreeSource, readPinBaseline } from './detectors/pinned-subtrees';

const log = pino({ level: 'silent' });
const until = (read) => expect.poll(read, { timeout: 60_000 });
const member = (zk, host) => zk.create(`/scp/${host}`, Buffer.from(host), { parents: 'persistent' });

async function folder() {
  const dataDir = await mkdtemp(join(tmpdir(), 'zoodeck-activity-'));
  onTestFinished(() => rm(dataDir, { recursive: true, force: true }));
  return dataDir;
}

async function startLog(hosts, dataDir, options = {}) {
  const store = await openStore(dataDir);
  const settings = { id: 'c', hosts, configRoots: DEFAULT_CONFIG_ROOTS, lockRoots: [], slotCounts: new Map() };
  const connections = new ClusterConnections({ ...settings, ...options }, log);
  const monitor = startMonitor(connections, new Map());
  const activity = new ActivityLog(
    { connections, monitor, store, masker: new SecretMasker({ key: 'k' }, { name: 'test', configRoots: [] }) },
    log,
  );
  onTestFinished(async () => {
    await activity.close();
    monitor.stop();
    await connections.close();
    await store.close();
  });
  for (const area of ['slots', 'services', 'locks', 'ensemble', 'config:per-key:/distributeConfigure']) {
    await until(() => store.recorder.area('c', area).wasSeen()).toBe(true);
  }
  const events = async (kind) =>
    (await store.activity.list('c', { limit: 500 })).entries
      .filter((entry) => entry.kind === kind)
      .map(({ event, path }) => ({ ...event, path }))
      .reverse();
  return { connections, store, monitor, activity, events };
}

/** A member that stops working the moment that it is told to. */
function work(zk, label, count) {
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  const options = { label, count, signal: stopping.signal, onCountMismatch() {} };
  createSlots(zk)
    .run('/worker', options, ({ signal }) => once(signal, 'abort'))
    .catch(() => {});
}

const ofType = async (events, kind, type) => (await events(kind)).filter((event) => event.type === type);

test('a shrink is a change of count and no vacancy, and a handover is known as requested', async ({
  zk,
  hosts,
  connect,
}) => {
  const { events } = await startLog(hosts, await folder());
  for (const label of ['a', 'b']) work(await connect(), label, 2);
  await until(() => ofType(events, 'slot', 'slot.taken')).toHaveLength(2);

  await createSlots(zk).resize('/worker', 1);
  await until(() => ofType(events, 'slot', 'standby.joined')).toHaveLength(1);
  expect(await ofType(events, 'slot', 'slot.resized')).toMatchObject([{ from: 2, to: 1 }]);
  expect(await ofType(events, 'slot', 'slot.removed')).toMatchObject([{ path: '/worker1' }]);
  expect(await ofType(events, 'slot', 'slot.vacated')).toEqual([]);

  // As the command line does it: no dashboard is told.
  await createSlots(zk).handOver('/worker', 0);
  await until(async () => (await ofType(events, 'slot', 'slot.taken'))[2]).toMatchObject({ endedBy: 'handover' });
  expect(await ofType(events, 'slot', 'slot.handoverRequested')).toMatchObject([{ path: '/worker0', user: null }]);
});

test('a forced release is logged as forced, even if another dashboard records', async ({ zk, hosts }) => {
  const dataDir = await folder();
  const { events } = await startLog(hosts, dataDir);
  const other = await startLog(hosts, dataDir);
  const queue = (host) =>
    zk.create('/locks/a/lock-', Buffer.from(host), { mode: 'ephemeral', sequential: true, parents: 'persistent' });
  await queue('10.0.0.1');
  await queue('10.0.0.2');
  await until(() => events('lock')).toHaveLength(1);
  await until(() => other.monitor.locks.latest?.locks[0]?.contenders).toHaveLength(2);
  const [first, second] = other.monitor.locks.latest.locks[0].contenders.map(({ name, token }) => ({
    path: `/locks/a/${name}`,
    token,
  }));
  const force = ({ path, token }) =>
    other.activity.interventions.onLock({ path, token }, 'dana', () => evictHolder(zk, path, token));

  await force(first);
  await until(() => ofType(events, 'lock', 'lock.passed')).toMatchObject([{ endedBy: 'forced' }]);
  await zk.delete(second.path);
  await expect(force(second)).rejects.toMatchObject({ code: 'HOLDER_GONE' });
  await until(() => ofType(events, 'lock', 'lock.released')).toHaveLength(1);
  expect((await ofType(events, 'lock', 'lock.released'))[0].endedBy).toBeUndefined();
  expect(await ofType(events, 'lock', 'lock.forced')).toMatchObject([
    { path: '/locks/a', user: 'dana', holder: { identity: { host: '10.0.0.1' } } },
  ]);
});

test('a change of weight is logged, unless the last state was stored in format 1, which has no weights', async ({
  zk,
  hosts,
}) => {
  const dataDir = await folder();
  const first = await startLog(hosts, dataDir);
  const entry = (weight) => dubboEntry(`dubbo://192.0.2.1:20880/com.example.Orders?weight=${weight}`);
  const reweigh = (from, to) =>
    zk.multi([
      { type: 'delete', path: entry(from)[0] },
      { type: 'create', path: entry(to)[0], data: null, mode: 'ephemeral' },
    ]);
  await register(zk, entry(100));
  await until(() => first.events('service')).toHaveLength(1);
  await first.activity.close();
  const database = await openDatabase(dataDir);
  await runSql(database, "UPDATE activity_facts SET fact = json_remove(fact, '$.weight') WHERE area = 'services'");
  await database.close();

  const { events, store } = await startLog(hosts, dataDir);
  await until(async () => [...(await store.recorder.lastSeen('c', 'services')).values()]).toMatchObject([
    { weight: 100 },
  ]);
  await reweigh(100, 5);
  await until(() => events('service')).toMatchObject([
    { type: 'instance.joined' },
    { type: 'instance.reweighted', address: '192.0.2.1:20880', from: 100, to: 5 },
  ]);
});

test('a slot whose holder died during an outage is not said to have been only briefly vacant', async ({
  connect,
  proxy,
}) => {
  const { events, monitor, store } = await startLog(proxy.hosts, await folder());
  const [first, second, third] = [await connect(), await connect(), await connect()];
  const take = (client) => client.create('/zk.service.node0', Buffer.from('1'), { mode: 'ephemeral' });
  await take(first);
  await until(() => events('slot')).toHaveLength(1);
  proxy.refuse();
  await until(() => events('gap')).toHaveLength(1);
  proxy.heal();
  await until(() => monitor.slots.latest).toBeDefined();

  await first.close();
  await take(second);
  await until(() => ofType(events, 'slot', 'slot.taken')).toHaveLength(2);
  await second.close();
  await take(third);
  await until(() => ofType(events, 'slot', 'slot.taken')).toHaveLength(3);
  const [, afterOutage, ordinary] = await ofType(events, 'slot', 'slot.taken');
  const [gap] = (await store.activity.list('c', { kind: 'gap', limit: 1 })).entries;
  expect(afterOutage.vacantMs).toBeNull();
  expect(afterOutage.sinceOutageMs).toBeGreaterThanOrEqual(gap.until - gap.at);
  expect(ordinary.vacantMs).not.toBeNull();
});

test('two dashboards on one store log each change once, and the first read logs nothing', async ({ zk, hosts }) => {
  await member(zk, 'old');
  const dataDir = await folder();
  const [first, second] = [await startLog(hosts, dataDir), await startLog(hosts, dataDir)];

  await member(zk, 'a');
  await until(() => second.events('service')).toMatchObject([{ address: 'a' }]);
  const write = ({ activity }) => activity.writeAsRecorder(async () => 'written');
  expect([await write(first), await write(second)]).toEqual([{ result: 'written' }, undefined]);
  const roles = [];
  second.activity.onRecorderChange(() => roles.push(second.activity.isRecorder));
  await first.activity.close();
  await member(zk, 'b');
  await until(() => second.events('service')).toMatchObject([{ address: 'a' }, { address: 'b' }]);
  expect([await write(first), await write(second)]).toEqual([undefined, { result: 'written' }]);
  expect(roles).toEqual([true]);
});

test('each release is an entry, with its author and without its values', async ({ zk, hosts }) => {
  const { events } = await startLog(hosts, await folder());
  const config = createConfig(zk);
  await config.put('app', { a: 'secret' }, { author: 'dana' });
  await until(() => events('config')).toHaveLength(1);
  await config.put('app', { a: 'secret', b: 'secret' }, { author: 'erin' });
  await until(() => events('config')).toHaveLength(2);
  await config.delete('app', { author: 'finn' });

  await until(() => events('config')).toMatchObject([
    { type: 'config.created', keys: ['a'], release: { number: 1, author: 'dana' } },
    { type: 'config.changed', keys: ['b'], release: { number: 2, author: 'erin' } },
    { type: 'config.deleted', release: { number: 3, author: 'finn' } },
  ]);
  expect(JSON.stringify(await events('config'))).not.toContain('secret');
});

test('a key that was written during an outage is dated to it, however late it is checked', async ({ zk, proxy }) => {
  const files = '/distributeConfigure/cfgFile';
  await writeNodes(zk, files, { large: '', 'small/key': 'old' });
  await createNodes(
    zk,
    Array.from({ length: 500 }, (_, index) => [`${files}/large/${index}`, '']),
  );
  const { store } = await startLog(proxy.hosts, await folder());
  proxy.refuse();
  await writeNodes(zk, files, { 'small/key': 'new' });
  proxy.heal();

  await until(async () => (await store.activity.list('c', { kind: 'config', limit: 1 })).entries).toMatchObject([
    { path: `${files}/small`, until: expect.any(Number), event: { keys: ['key'] } },
  ]);
});

test('a pin catches a node that comes and goes between two reads', async ({ zk, hosts, needs }) => {
  needs('persistentWatches');
  const { store, events } = await startLog(hosts, await folder());
  await store.pins.add('c', '/jobs', 'dana', await readPinBaseline(zk, '/jobs'));
  await writeNodes(zk, '/', { jobs: '' });
  await until(() => events('node')).toHaveLength(1);

  await zk.multi([
    { type: 'create', path: '/jobs/brief', data: null },
    { type: 'delete', path: '/jobs/brief' },
  ]);
  await until(() => events('node')).toEqual([
    { type: 'node.created', path: '/jobs' },
    { type: 'node.created', path: '/jobs/brief' },
    { type: 'node.deleted', path: '/jobs/brief' },
  ]);
});

test('what a pin saw just before a shutdown is not logged again after it', async ({ zk, hosts }) => {
  const dataDir = await folder();
  const first = await startLog(hosts, dataDir);
  await first.store.pins.add('c', '/jobs', 'dana', await readPinBaseline(zk, '/jobs'));
  await zk.create('/jobs', null);
  await until(() => first.events('node')).toHaveLength(1);

  // This follows the same connection as the log's pin, so it sees the node just after the log and before its next flush.
  const closed = new Promise((resolve, onError) => {
    const onState = ({ takeChanges }) => takeChanges().has('/jobs/last') && resolve();
    onTestFinished(follow(pinnedTreeSource(first.connections.zk, '/jobs'), { onState, onError }));
  }).then(() => first.activity.close());
  await Promise.all([closed, zk.create('/jobs/last', null)]);

  const second = await startLog(hosts, dataDir);
  await zk.create('/jobs/next', null);
  await until(async () => (await second.events('node')).map(({ path }) => path)).toEqual([
    '/jobs',
    '/jobs/last',
    '/jobs/next',
  ]);
});

test('a silent outage dates from the silence, so its gap holds what changed unseen', async ({ zk, proxy }) => {
  const { connections, store, events } = await startLog(proxy.hosts, await folder(), { sessionTimeout: 6000 });
  await member(zk, 'seen');
  const beforeSilence = Date.now();
  await member(zk, 'last-seen');
  await until(() => events('service')).toHaveLength(2);

  proxy.silence();
  await member(zk, 'unseen');
  const changedAt = Date.now();
  await until(() => connections.zk.session.state).not.toBe('connected');
  const { up, since } = connections.connectionStatus;
  proxy.heal();
  await until(() => events('service')).toHaveLength(3);

  const { entries } = await store.activity.list('c', { limit: 500 });
  const [joined, gap] = ['service', 'gap'].map((kind) => entries.find((entry) => entry.kind === kind));
  expect(up).toBe(false);
  for (const start of [gap.at, joined.at]) expect(start).toBeGreaterThanOrEqual(beforeSilence);
  for (const start of [since, gap.at, joined.at]) expect(start).toBeLessThanOrEqual(changedAt);
  expect(joined.until).toBeGreaterThan(changedAt);
});

test('a clock that is briefly ahead is not taken for a suspension', async ({ zk, hosts }) => {
  const { store, events } = await startLog(hosts, await folder());
  const clock = fakeClock();
  const later = Date.now() + DAY_MS;
  clock.setError(400 * DAY_MS);
  await until(async () => (await store.recorder.current('c')).beatAt).toBeGreaterThan(later);
  clock.setError(0);

  await member(zk, 'a');
  await until(() => events('service')).toHaveLength(1);
  expect(await events('gap')).toEqual([]);
});

test('while the store fails the monitor goes on, and the log catches up afterwards', async ({ zk, hosts }) => {
  const dataDir = await folder();
  const { activity, monitor, events } = await startLog(hosts, dataDir);
  const database = await openDatabase(dataDir);
  onTestFinished(() => database.close());
  await runSql(database, 'ALTER TABLE activity_facts RENAME TO aside');

  await member(zk, 'a');
  await until(() => activity.error?.code).toBe('STORE_FAILING');
  await until(() => monitor.services.latest?.services).toHaveLength(1);
  await runSql(database, 'ALTER TABLE aside RENAME TO activity_facts');

  await until(() => events('service')).toMatchObject([{ type: 'instance.joined', address: 'a' }]);
  await until(() => activity.error).toBeUndefined();
});

test('a server’s death and return, a new leader and a lost quorum are logged', { timeout: 180_000 }, async () => {
  const ensemble = await startTestEnsemble();
  onTestFinished(() => ensemble.dispose());
  const { monitor, events } = await startLog(ensemble.hosts, await folder());
  const leader = () => monitor.ensemble.latest?.quorum.leader;
  const stopLeader = () => ensemble.servers.find(({ hosts }) => hosts === leader()).stop();
  await until(leader).toBeTruthy();
  const first = leader();

  await stopLeader();
  // A sample may fall within the election, when there is no quorum.
  await until(async () => (await events('ensemble')).some((event) => event.leader && event.leader !== first)).toBe(
    true,
  );
  const second = leader();
  await stopLeader();
  const logged = async (area) => (await events('ensemble')).filter(({ type }) => type.startsWith(area));
  await until(async () => (await logged('quorum')).at(-1)?.type).toBe('quorum.lost');

  await ensemble.servers.find(({ hosts }) => hosts === first).start();
  await until(() => logged('server')).toEqual(
    expect.arrayContaining([
      { type: 'server.down', path: '/', address: first },
      { type: 'server.down', path: '/', address: second },
      { type: 'server.up', path: '/', address: first },
    ]),
  );
});

const LONG_URL = (host) => `dubbo://${host}:20880/com.example.Orders?methods=${'m'.repeat(800)}`;
const PROVIDERS = '/dubbo/com.example.Orders/providers';
const registerAll = (zk, entries) => Promise.all(entries.map((entry) => register(zk, entry)));

/** Counts the last-seen states that are written or deleted from now on. */
async function countFactWrites(dataDir) {
  const client = connectToStore(dataDir);
  const triggers = ['INSERT', 'UPDATE', 'DELETE'].map(
    (write) => `CREATE TRIGGER on_${write} AFTER ${write} ON activity_facts BEGIN INSERT INTO writes VALUES (1); END;`,
  );
  await client.executeMultiple(`CREATE TABLE writes (one); ${triggers.join(' ')}`);
  return async () => (await client.execute('SELECT 1 FROM writes')).rows.length;
}

test('in a large registry, a change and a restart store only what has changed', async ({ zk, hosts }) => {
  const entries = Array.from({ length: 600 }, (_, index) => dubboEntry(LONG_URL(`host-${index}`)));
  await registerAll(zk, entries);
  const dataDir = await folder();
  const first = await startLog(hosts, dataDir);
  const stored = [...(await first.store.recorder.lastSeen('c', 'services'))];
  expect(stored).toHaveLength(600);
  expect(JSON.stringify(stored).length / 600).toBeLessThan(400);
  const writes = await countFactWrites(dataDir);

  await zk.delete(entries[0][0]);
  await until(() => first.events('service')).toMatchObject([{ type: 'instance.left', path: entries[0][0] }]);
  expect(await writes()).toBe(1);

  await first.activity.close();
  await zk.delete(entries[1][0]);
  await register(zk, dubboEntry(LONG_URL('new')));
  const { events } = await startLog(hosts, dataDir);
  await until(async () => (await events('service')).slice(1)).toMatchObject([
    { type: 'instance.left', address: 'host-1:20880', path: PROVIDERS },
    { type: 'instance.joined', address: 'new:20880' },
  ]);
  expect(await writes()).toBe(3);
});

test('a large change that is stored only in part is finished by the next recorder, each change once', async ({
  zk,
  hosts,
}) => {
  const dataDir = await folder();
  await (await startLog(hosts, dataDir)).activity.close();
  await registerAll(
    zk,
    Array.from({ length: 600 }, (_, index) => dubboEntry(LONG_URL(`host-${index}`))),
  );
  const client = connectToStore(dataDir);
  await client.execute(`CREATE TRIGGER full BEFORE INSERT ON activity_facts
    WHEN (SELECT count(*) FROM activity_facts WHERE area = 'services') > 400 BEGIN SELECT raise(ABORT, 'full'); END`);
  const logged = async ({ events }) => (await events('service')).reduce((sum, { count = 1 }) => sum + count, 0);

  const first = await startLog(hosts, dataDir);
  await until(() => first.activity.error).toBeDefined();
  await first.activity.close();
  const { size } = await first.store.recorder.lastSeen('c', 'services');
  expect(size).toBeGreaterThan(0);
  expect(await logged(first)).toBe(size);

  await client.executeMultiple('DROP TRIGGER full; UPDATE activity_recorders SET stopped = 1, lease_until = 0');
  const second = await startLog(hosts, dataDir);
  await until(async () => (await second.store.recorder.lastSeen('c', 'services')).size).toBe(600);
  expect(await logged(second)).toBe(600);
});

test('a run that ends before it has read an area leaves its changes dated to the earlier gap', async ({
  zk,
  hosts,
  proxy,
}) => {
  const dataDir = await folder();
  await (await startLog(hosts, dataDir)).activity.close();
  await member(zk, 'early');
  const joinedBy = Date.now();

  proxy.latency = 300;
  const brief = await startLog(proxy.hosts, dataDir);
  await brief.connections.zk.connected();
  await until(async () => (await brief.store.recorder.current('c')).stopped).toBe(false);
  await brief.activity.close();

  const { store } = await startLog(hosts, dataDir);
  const joins = async () =>
    (await store.activity.list('c', { limit: 50 })).entries.filter(({ kind }) => kind === 'service');
  await until(joins).toHaveLength(1);
  expect((await joins())[0].at).toBeLessThanOrEqual(joinedBy);
});

test('a Dubbo application neither leaves nor joins when its interfaces come and go', async ({ zk, hosts }) => {
  const { events } = await startLog(hosts, await folder());
  const logged = async () => (await events('service')).map(({ type, service }) => `${type} ${service.name}`);
  const provider = dubboEntry('dubbo://192.0.2.9:20880/a.Orders?application=shop');
  const application = dubboApplicationEntry('shop', '192.0.2.9', 20880);
  const steps = [
    [() => register(zk, application), 'instance.joined shop'],
    [() => register(zk, provider), 'instance.joined a.Orders'],
    [() => zk.delete(provider[0]), 'instance.left a.Orders'],
    [() => zk.delete(application[0]), 'instance.left shop'],
  ];
  for (const [step, entry] of steps) {
    await step();
    await until(logged).toContain(entry);
  }
  expect(await logged()).toEqual(steps.map(([, entry]) => entry));
});

test('an instance has not left while another entry stands for it, or while an ACL hides it', async ({ zk, hosts }) => {
  const dataDir = await folder();
  const first = await startLog(hosts, dataDir);
  const [one, twin, other] = [LONG_URL('a'), `${LONG_URL('a')}&pid=1`, LONG_URL('b')].map((url) => dubboEntry(url));
  await registerAll(zk, [one, twin, other]);
  await until(() => first.events('service')).toHaveLength(2);
  await zk.delete(twin[0]);
  await member(zk, 'c');
  await until(() => first.events('service')).toHaveLength(3);
  await first.activity.close();

  const aclWith = (...permissions) => [{ scheme: 'world', id: 'anyone', permissions }];
  await zk.setAcl(PROVIDERS, aclWith('delete', 'admin'));
  await zk.delete(other[0]);
  const { events } = await startLog(hosts, dataDir);
  await member(zk, 'd');
  await until(() => events('service')).toHaveLength(4);
  expect(await ofType(events, 'service', 'instance.left')).toEqual([]);
  await zk.setAcl(PROVIDERS, aclWith('read', 'write', 'create', 'delete', 'admin'));
  await zk.setData(PROVIDERS, null);
  await until(async () => (await events('service')).slice(4)).toMatchObject([
    { type: 'instance.left', address: 'b:20880' },
  ]);
});

test('what was last seen is compared as soon as the store can be read again', async ({ zk, hosts }) => {
  const dataDir = await folder();
  await member(zk, 'a');
  await (await startLog(hosts, dataDir)).activity.close();
  const client = connectToStore(dataDir);
  const isInstance = "area = 'services' AND key != ''";
  await client.execute(`UPDATE activity_facts SET fact = '?' || fact WHERE ${isInstance}`);
  await zk.delete('/scp/a');

  const { activity, events } = await startLog(hosts, dataDir);
  await until(() => activity.error).toBeDefined();
  await client.execute(`UPDATE activity_facts SET fact = substr(fact, 2) WHERE ${isInstance}`);
  await until(() => events('service')).toMatchObject([{ type: 'instance.left', address: 'a' }]);
  await until(() => activity.error).toBeUndefined();
});

test('in a pin, a write stores one node, and a node that an ACL hides is not deleted', async ({ zk, hosts }) => {
  await writeNodes(zk, '/jobs', { 'a/stays': '', 'a/goes': '' });
  await createNodes(
    zk,
    Array.from({ length: 300 }, (_, index) => [`/jobs/${index}`, '']),
  );
  const dataDir = await folder();
  const first = await startLog(hosts, dataDir);
  await first.store.pins.add('c', '/jobs', 'dana', await readPinBaseline(zk, '/jobs'));
  const writes = await countFactWrites(dataDir);
  await zk.setData('/jobs/0', null);
  await until(() => first.events('node')).toHaveLength(1);
  expect(await writes()).toBe(1);
  await first.activity.close();

  const allow = (...permissions) => zk.setAcl('/jobs/a', [{ scheme: 'world', id: 'anyone', permissions }]);
  await allow('delete', 'admin');
  await zk.delete('/jobs/a/goes');
  await zk.delete('/jobs/1');
  const { events } = await startLog(hosts, dataDir);
  const deleted = async () => (await ofType(events, 'node', 'node.deleted')).map(({ path }) => path);
  await until(deleted).toEqual(['/jobs/1']);
  // No watch reports a change of ACL, but a denied node is read again when its parent changes.
  await allow('read', 'delete', 'admin');
  await zk.setData('/jobs', null);
  await until(deleted).toEqual(['/jobs/1', '/jobs/a/goes']);
  expect(await ofType(events, 'node', 'node.created')).toEqual([]);
});
