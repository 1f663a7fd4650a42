import { randomUUID } from 'node:crypto';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { dataFilesIn, startServerWithFiles } from '@/e2e/support/history';
import { newDataDir } from '@/e2e/support/store';
import { fourLetterWord } from '@/e2e/support/zookeeper';
import { chunksOf } from '../../model/arrays';
import { openConnection } from '../../sdk/write-policy';
import { parseMntr } from '../ensemble/parse-four-letter-words';
import { openHistory } from '../history/open-history';
import { countWrites } from './count-writes';

let server, history, sizeAtStart, sizeAtEnd, marks;
const ids = {};

const count = (options, source = history) => countWrites(source, { path: '/', order: 'bytes', limit: 10, ...options });
const times = (length, work) => Promise.all(Array.from({ length }, (_, index) => work(index)));
const dataSize = async () => parseMntr(await fourLetterWord(server.port, 'mntr')).dataBytes;

async function asClient(name, work) {
  const zk = openConnection(server.hosts, { sessionTimeout: 60_000, connectTimeout: 60_000 });
  ids[name] = (await zk.connected()).id;
  try {
    return await work(zk);
  } finally {
    await zk.close();
  }
}

beforeAll(async () => {
  server = await startServerWithFiles();
  sizeAtStart = await dataSize();
  await asClient('setUp', async (zk) => {
    for (const path of ['/app', '/app/users', '/app/queue', '/locks']) await zk.create(path, null);
    const users = Array.from({ length: 1200 }, (_, index) => ({
      type: 'create',
      path: `/app/users/u${index}`,
      data: null,
    }));
    for (const ops of chunksOf(users, 400)) await zk.multi(ops);
    await zk.create('/app/users/last', Buffer.alloc(10));
  });
  marks = await asClient('large', async (zk) => {
    const stats = await times(20, () => zk.setData('/app/users/last', Buffer.alloc(50_000)));
    return { first: stats[0], last: stats[19] };
  });
  await asClient('producer', async (zk) => {
    await times(1500, () => zk.create('/app/queue/item-', Buffer.alloc(100), { sequential: true }));
    await times(5, () => zk.create(`/locks/_c_${randomUUID()}-lock-`, null, { sequential: true, mode: 'ephemeral' }));
  });
  await asClient('failing', async (zk) => {
    await times(40, () => zk.create('/app', null).catch(() => {}));
    const failing = [
      { type: 'create', path: '/never', data: Buffer.alloc(9000) },
      { type: 'delete', path: '/missing' },
    ];
    await zk.multi(failing).catch(() => {});
  });
  sizeAtEnd = await dataSize();
  history = openHistory([server.files]);
}, 180_000);

afterAll(async () => {
  history?.close();
  await server?.dispose();
});

test('the heaviest path is found with its session, though a thousand siblings came before it', () => {
  const { paths, sessions } = count();
  expect(paths.slice(0, 3)).toMatchObject([
    { pattern: '/app/users/last', path: '/app/users/last', writes: 21, sessions: [{ session: ids.large, writes: 20 }] },
    { pattern: '/app/queue/item-*', path: '/app/queue', writes: 1500, sessions: [{ session: ids.producer }] },
    { pattern: '/app/users/*', path: '/app/users', writes: 1200, sessions: [{ session: ids.setUp }] },
  ]);
  expect(sessions[0]).toMatchObject({ session: ids.large, writes: 20, paths: [{ pattern: '/app/users/last' }] });
});

test('by count, the many small writes come first, and the nodes that went with a session are its deletes', () => {
  const { paths, sessions, subtrees } = count({ order: 'count' });
  expect(paths.map(({ pattern, writes }) => [pattern, writes]).slice(0, 4)).toEqual([
    ['/app/queue/item-*', 1500],
    ['/app/users/*', 1200],
    ['/app/users/last', 21],
    ['/locks/_c_*-lock-*', 10],
  ]);
  expect(sessions.map(({ session }) => session)).toEqual([ids.producer, ids.setUp, ids.failing, ids.large]);
  expect(subtrees.slice(0, 3).map(({ pattern, nodes }) => [pattern, nodes])).toEqual([
    ['/app', 2704],
    ['/app/queue/item-*', 1500],
    ['/app/users/*', 1200],
  ]);
});

test('the bytes add up to the log on disk, and the growth to what the server reports', () => {
  const report = count();
  const [log] = dataFilesIn(server.files, 'log');
  const header = 16;
  expect(report.bytes).toBe(readFileSync(log).findLastIndex((byte) => byte !== 0) + 1 - header);
  expect(report.growth).toEqual({ nodes: 2705, bytes: sizeAtEnd - sizeAtStart });
  expect(report.isGrowthPartial).toBe(false);
});

test('failed transactions and sessions are counted for the root only', () => {
  const { pathless, sessions } = count();
  expect(pathless).toMatchObject({ failed: 41, sessionsOpened: 4 });
  expect(pathless.failedBytes).toBeGreaterThan(9000);
  expect(sessions.find(({ session }) => session === ids.failing)).toMatchObject({ writes: 0, failed: 41, paths: [] });
  expect(count({ path: '/locks' })).toMatchObject({ writes: 11, pathless: null, growth: { nodes: 1 } });
});

test('a period, a session, a path and a chroot each narrow the count', () => {
  const { first, last } = marks;
  const period = count({ since: { zxid: first.mzxid }, until: { zxid: last.mzxid } });
  expect(period).toMatchObject({ writes: 20, growth: { nodes: 0, bytes: 49_990 } });
  expect(period.span).toEqual({
    from: { zxid: first.mzxid, time: first.mtime },
    to: { zxid: last.mzxid, time: last.mtime },
  });
  expect(count({ path: '/app/users/last', since: { time: first.mtime }, session: ids.large }).writes).toBe(20);
  expect(count({ since: { time: Date.now() + 60_000 } })).toMatchObject({ span: null, writes: 0, paths: [] });
  expect(count({ session: '0x1' })).toMatchObject({ bytes: 0, sessions: [] });
  expect(count({ path: '/nowhere' })).toMatchObject({ bytes: 0, paths: [], subtrees: [] });

  const inChroot = count({ limit: 1 }, { segments: history.segments, chroot: '/app/queue' });
  expect(inChroot).toMatchObject({ writes: 1501, pathless: null, paths: [{ pattern: '/item-*', path: '/' }] });
});

test('a session keeps one row across a gap in the logs, after which earlier sizes are unknown', async () => {
  const rolling = await startServerWithFiles({ settings: { snapCount: 20 } });
  const zk = openConnection(rolling.hosts, { sessionTimeout: 60_000, connectTimeout: 60_000 });
  onTestFinished(() => zk.close().then(() => rolling.dispose()));
  await zk.create('/node', null);
  while (dataFilesIn(rolling.files, 'log').length < 4) await zk.setData('/node', Buffer.alloc(5));
  const { id } = zk.session;
  await rolling.stop();
  const copy = newDataDir();
  cpSync(rolling.files, copy, { recursive: true });
  for (const file of [dataFilesIn(copy, 'log')[1], ...dataFilesIn(copy, 'snapshot')]) rmSync(file);
  const gapped = openHistory([copy]);
  onTestFinished(() => gapped.close());

  const writes = [...gapped.changes({ path: '/node' })].length;
  expect(gapped.segments).toHaveLength(2);
  expect(count({}, gapped)).toMatchObject({
    isGrowthPartial: true,
    paths: [{ pattern: '/node', writes, sessions: [{ session: id, writes }] }],
    sessions: [{ session: id, writes }],
  });
});
