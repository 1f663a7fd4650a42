import { expect, onTestFinished } from 'vitest';
import { FULL_ACCESS } from '@/lib/model/access';
import { openDatabase } from '@/server/store/database';
import { test as base } from '../support/fixture';
import { writeNodes } from '../support/nodes';
import { openTestConsole } from '../support/use-cases/test-console';

const admin = { name: 'root', grants: FULL_ACCESS };
const viewer = { name: '=1+1', grants: [{ role: 'viewer', path: '/' }] };
const create = (path) => ({ path, data: Buffer.from('the-data'), sequential: false, parents: false });

const test = base.extend({
  main: async ({ hosts }, use) => {
    const main = await openTestConsole(hosts);
    await use({
      ...main,
      read: async (user, filter = {}) => (await main.call(user, 'audit.page', { filter })).value.entries,
    });
    await main.close();
  },
});

test('writes, refusals and the ends of jobs are stored and logged, without data', async ({ main }) => {
  const { call, read, logLines } = main;
  await call(admin, 'tree.create', create('/a'));
  await call(admin, 'tree.create', create('/a'));
  await call(viewer, 'tree.create', create('/b'));
  await call(viewer, 'tree.node', { path: '/a' });
  await call(undefined, 'tree.node', { path: '/a' });
  const preview = await call(admin, 'bulk.preview', { kind: 'delete', paths: ['/a'] });
  await call(admin, 'bulk.job', (await call(admin, 'bulk.start', preview.value)).value);

  const expected = [
    { user: 'root', action: 'tree.create', cluster: 'main', paths: ['/a'], outcome: 'ok' },
    { user: 'root', action: 'tree.create', problem: 'NODE_EXISTS' },
    { user: '=1+1', action: 'tree.create', paths: ['/b'], outcome: 'denied', problem: 'NOT_AN_EDITOR' },
    { outcome: 'denied', problem: 'SIGNED_OUT' },
    { action: 'bulk.preview' },
    { action: 'bulk.start', paths: ['/a'] },
    { user: 'root', action: 'job.delete', paths: ['/a'], outcome: 'ok', nodes: 1 },
  ];
  const entries = await read(admin);
  expect(entries.toReversed()).toMatchObject(expected);
  expect(logLines.map((line) => JSON.parse(line)).filter(({ msg }) => msg === 'audit')).toMatchObject(expected);
  expect(JSON.stringify([entries, logLines])).not.toContain('the-data');

  const count = async (filter) => (await read(admin, filter)).length;
  const filters = [{ user: '=' }, { action: 'bulk.' }, { outcome: 'denied' }, { path: '/b' }, { to: 0 }, { from: 0 }];
  expect(await Promise.all(filters.map(count))).toEqual([1, 2, 2, 1, 0, 7]);
});

test('a write is in the store by the time that it is answered', async ({ main: { call, dataDir } }) => {
  const database = await openDatabase(dataDir);
  onTestFinished(() => database.close());
  await call(admin, 'tree.create', create('/a'));
  expect(await database.read.selectFrom('audit_entries').select('action').execute()).toMatchObject([
    { action: 'tree.create' },
  ]);
});

test('a password in a node’s name is not in the entry of a job', async ({ zk, main: { call, read } }) => {
  const name = encodeURIComponent('redis://ann:hunter2@192.0.2.1');
  await writeNodes(zk, '/', { [name]: '' });
  const preview = await call(admin, 'bulk.preview', { kind: 'delete', paths: [`/${name}`] });
  await call(admin, 'bulk.job', (await call(admin, 'bulk.start', preview.value)).value);
  expect(await read(admin, { action: 'job.' })).toHaveLength(1);
  expect((await call(admin, 'audit.export', { filter: {}, format: 'jsonl' })).value).not.toContain('hunter2');
});

test('an admin of a subtree reads only what concerns it', async ({ zk, main: { call, read, audit } }) => {
  await writeNodes(zk, '/', { mine: '', mine2: '' });
  audit.record({ user: 'bob', action: 'user.signIn', paths: [], outcome: 'ok' });
  await call(admin, 'tree.create', create('/mine2/a'));
  await call(admin, 'bulk.preview', { kind: 'delete', paths: ['/mine', '/mine2'] });

  const ann = {
    name: 'ann',
    grants: [
      { role: 'admin', path: '/mine' },
      { role: 'editor', path: '/' },
    ],
  };
  expect(await read(ann)).toMatchObject([{ action: 'bulk.preview', paths: ['/mine'], morePaths: 1 }]);
  expect(await read(ann, { path: '/mine2' })).toEqual([]);
  expect(await read(admin, { user: 'bob' })).toMatchObject([{ action: 'user.signIn', cluster: null }]);
});

test('an export holds every page, and a name stays text in a spreadsheet', async ({ main: { call, audit } }) => {
  for (let index = 0; index < 1500; index++)
    audit.record({ user: 'bob', action: 'tree.set', cluster: 'main', paths: [`/${index}`], outcome: 'ok' });
  await call(viewer, 'tree.create', create('/a,"b"'));
  const exported = async (filter, format) => (await call(admin, 'audit.export', { filter, format })).value;

  const lines = (await exported({ user: 'bob' }, 'jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.map(({ paths }) => paths[0])).toEqual(Array.from({ length: 1500 }, (_, index) => `/${1499 - index}`));
  const [header, row] = (await exported({ outcome: 'denied' }, 'csv')).split('\r\n');
  expect(header).toContain('"time","user","action"');
  expect(row).toContain(`Z","'=1+1","tree.create","main","/a,""b""",0,"denied","NOT_AN_EDITOR"`);
});
