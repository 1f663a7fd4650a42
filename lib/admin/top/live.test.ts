import { statSync } from 'node:fs';
import { expect, inject } from 'vitest';
import { serverHas } from '@/e2e/support/capabilities';
import { test } from '@/e2e/support/fixture';
import { dataFilesIn, filesOf } from '@/e2e/support/history';
import { newDataDir } from '@/e2e/support/store';
import { chunksOf } from '../../model/arrays';
import { EnsembleServers } from '../ensemble';
import { sampleChanges } from './sample-changes';
import { LoadMeter } from './server-load';

const PATIENT = { timeout: 60_000 };
const IS_3_4 = inject('zookeeperVersion').startsWith('3.4');
const times = (length, work) => Promise.all(Array.from({ length }, (_, index) => work(index)));
const variantsOf = (notes) => notes.map(({ details }) => details.variant);

/** Starts a long sample, and resolves once it counts. `end` gives its result. */
async function startSample(session, path, watches, options) {
  const ending = new AbortController();
  const result = sampleChanges(session, path, { seconds: 300, limit: 5, signal: ending.signal, ...options });
  await expect.poll(watches, PATIENT).toContain(path);
  await session.sync();
  return {
    result,
    end: () =>
      session
        .sync()
        .then(() => ending.abort())
        .then(() => result),
  };
}

test('a sample folds names, estimates bytes, and names the owners of ephemeral nodes', async ({
  zk,
  connect,
  watches,
}) => {
  await zk.create('/app/blob', null, { parents: 'persistent' });
  const { session } = await connect();
  const sample = await startSample(session, '/app', watches);
  await zk.create('/elsewhere', null);
  await times(30, () => zk.create('/app/member-', Buffer.alloc(10), { sequential: true, mode: 'ephemeral' }));
  await times(4, () => zk.setData('/app/blob', Buffer.alloc(100_000)));
  const { paths, subtrees, writes, notes } = await sample.end();

  expect(paths.count[0]).toMatchObject({
    pattern: '/app/member-*',
    path: '/app',
    creates: 30,
    owners: [zk.session.id],
  });
  expect(paths.bytes[0]).toMatchObject({ pattern: '/app/blob', owners: [] });
  expect(subtrees).toEqual([{ pattern: '/app/member-*', path: '/app', nodes: 30 }]);
  expect(variantsOf(notes)).toEqual(serverHas('persistentWatches') ? [] : ['oldServer']);
  if (!serverHas('persistentWatches')) return;
  expect([writes, paths.bytes[0].estimatedBytes]).toEqual([34, 4 * (100_000 + '/app/blob'.length)]);
  await expect.poll(watches, PATIENT).toEqual([]);
});

test('a sample ends at its limit, says when it was cut off, and refuses a missing path', async ({
  zk,
  connect,
  watches,
  proxy,
}) => {
  const { session } = await connect({ hosts: proxy.hosts });
  await expect(sampleChanges(session, '/missing', { seconds: 1, limit: 1 })).rejects.toMatchObject({ code: 'NO_NODE' });
  await zk.create('/busy', null);
  const limited = await startSample(session, '/busy', watches, { maxChanges: 10 });
  await times(30, (index) => zk.create(`/busy/${index}`, null));
  expect((await limited.result).writes).toBe(10);
  expect(variantsOf((await limited.result).notes)).toContain('tooMany');

  await zk.create('/quiet', null);
  const cutOff = await startSample(session, '/quiet', watches);
  const isLost = new Promise((resolve) => session.onState(resolve));
  proxy.cut();
  await isLost;
  await session.close();
  expect(variantsOf((await cutOff.result).notes)).toContain('interrupted');
});

test('an old server is not asked to watch a large subtree', async ({ zk, skip }) => {
  skip(serverHas('persistentWatches'), 'needs a server before 3.6');
  const nodes = Array.from({ length: 10_001 }, (_, index) => ({ type: 'create', path: `/${index}`, data: null }));
  for (const ops of chunksOf(nodes, 2000)) await zk.multi(ops);
  await expect(sampleChanges(zk.session, '/', { seconds: 300, limit: 1 })).rejects.toThrow(/Before ZooKeeper 3\.6/);
});

test('the servers’ counters give rates, the disk use, and the writer before a busier reader', async ({
  privateServer,
  connect,
}) => {
  const logDir = newDataDir();
  const server = await privateServer({ settings: { dataLogDir: logDir } });
  const [writer, reader] = await times(2, () => connect({ hosts: server.hosts, sessionTimeout: 600_000 }));
  await writer.create('/app', null);
  const meter = new LoadMeter(new EnsembleServers(server.hosts));
  await meter.read();
  expect(meter.load).toMatchObject({ seconds: 0, transactionsPerSecond: null, clients: null });
  await times(300, () => reader.exists('/app'));
  await times(50, (index) => writer.create(`/app/${index + 10}`, Buffer.alloc(993)));
  await meter.read();

  const { load } = meter;
  const total = (rate) => Math.round(rate * load.seconds);
  expect([load.transactionsPerSecond, load.nodesPerSecond, load.dataBytesPerSecond].map(total)).toEqual([
    50, 50, 50_000,
  ]);
  expect(load.clients).toMatchObject([
    { session: writer.session.id, wasWriting: true, operations: ['CREA'], server: server.hosts },
    { session: reader.session.id, wasWriting: false, operations: ['EXIS'] },
  ]);
  expect(total(load.clients[1].packetsPerSecond)).toBeGreaterThanOrEqual(300);
  const topLevel = load.topLevel?.map((row) => [row.path, total(row.writesPerSecond), total(row.bytesPerSecond)]);
  expect(topLevel).toEqual(serverHas('persistentWatches') ? [['/app', 50, 50_000]] : undefined);

  const sizeOf = (folder, kind) => dataFilesIn(folder, kind).reduce((sum, file) => sum + statSync(file).size, 0);
  const [logBytes, snapshotBytes] = [sizeOf(logDir, 'log'), sizeOf(filesOf(server), 'snapshot')];
  expect(load.disks).toEqual(IS_3_4 ? [] : [{ server: server.hosts, bytes: logBytes + snapshotBytes, logBytes }]);
  expect(variantsOf(load.notes)).toEqual(IS_3_4 ? ['noDirs'] : []);
});

test('what a server refuses, or a dead one cannot tell, is unknown and named', async ({ privateServer, shared }) => {
  const strict = await privateServer({ settings: { '4lw.commands.whitelist': 'srvr' } });
  const meter = new LoadMeter(new EnsembleServers(strict.hosts));
  await meter.read();
  await meter.read();
  expect(meter.load).toMatchObject({
    transactionsPerSecond: 0,
    bytesPerSecond: null,
    dataBytes: null,
    clients: null,
    disks: [],
  });
  expect(variantsOf(meter.load.notes)).toEqual(['cons', 'mntr', IS_3_4 ? 'noDirs' : 'dirs']);

  await strict.kill();
  const withDead = new LoadMeter(new EnsembleServers(`${strict.hosts},${shared.hosts}/chroot`));
  await withDead.read();
  expect(withDead.load).toMatchObject({ nodes: expect.any(Number), topLevel: null });
  expect(withDead.load.notes[0]).toEqual({
    code: 'TOP_SERVERS_MISSING',
    details: { word: 'srvr', hosts: strict.hosts },
  });
  if (!IS_3_4) expect(withDead.load.disks).toMatchObject([{ server: shared.hosts }]);
});
