import { describe, expect } from 'vitest';
import { serverHas } from '@/e2e/support/capabilities';
import { test as base } from '@/e2e/support/fixture';
import { digestUser, dumpSubtree, readChildren, writeNodes } from '@/e2e/support/nodes';
import { createChroot } from '@/e2e/support/zookeeper';
import { locateConfigFile } from '../../model/config/locations';
import { nextSequence } from '../../model/sequence-counter';
import { OPEN_ACL } from '../../model/znode';
import { createConfig } from '../../sdk/config';
import { openConnection } from '../../sdk/write-policy';
import { planRestore, planUndo, runPlan, summarizePlan } from '.';

const [ops, stranger] = [digestUser('ops'), digestUser('stranger')];
const text = (value) => Buffer.from(value);
const anyone = (...permissions) => [{ scheme: 'world', id: 'anyone', permissions }];
const failsWith = (promise, code) => expect(promise).rejects.toMatchObject({ code });
const skippedIn = ({ skipped }) =>
  Object.fromEntries(Object.entries(skipped).map(([reason, { sample }]) => [reason, sample.toSorted()]));

/** Another chroot stands for the past. The tests of the command read real files. */
const test = base.extend({
  past: async ({ zk }, use) => {
    const server = zk.hosts.slice(0, zk.hosts.indexOf('/'));
    const past = openConnection(server + (await createChroot(server)), { ...ops, sessionTimeout: 60_000 });
    await past.connected();
    await use(past);
    await past.close();
  },
  restore: ({ zk, past }, use) => use(async (path, options) => runPlan(zk, await planRestore(zk, past, path, options))),
});

test('brings back data, ACLs, counters and versions, writes nothing that is the same, and can be undone', async ({
  zk,
  past,
  connect,
}) => {
  await writeNodes(past, '/a', { same: '1', changed: 'old', null: null, empty: '', 'gone/deep': 'x', opened: 'o' });
  await past.setAcl('/a/opened', ops.acl);
  await past.setData('/a/gone/deep', text('y'));
  for (let count = 0; count < 3; count++)
    await past.delete((await past.create('/a/gone/n', null, { sequential: true })).path);
  await writeNodes(zk, '/a', { same: '1', changed: 'new', null: '', empty: null, opened: 'o', 'newer/deep': 'n' });
  const admin = await connect(ops);
  const [before, untouched] = [await dumpSubtree(admin, '/a'), await zk.exists('/a/same')];

  const records = [];
  const save = async (some) => records.push(...some) && (async () => {});
  const report = await runPlan(admin, await planRestore(admin, past, '/a', { prune: true }), { save });
  expect(report).toMatchObject({ ending: 'done', done: { created: 2, changed: 4, deleted: 2 } });
  expect(await dumpSubtree(admin, '/a')).toEqual(await dumpSubtree(past, '/a'));
  expect(await zk.exists('/a/same')).toEqual(untouched);
  expect([nextSequence(await zk.exists('/a/gone')), (await zk.exists('/a/gone/deep')).version]).toEqual([4, 1]);
  const again = summarizePlan(admin, await planRestore(admin, past, '/a', { prune: true }));
  expect(again).toMatchObject({ unchanged: 8, created: { count: 0 }, changed: { count: 0 }, raised: { count: 0 } });

  await runPlan(admin, await planUndo(admin, records));
  expect(await dumpSubtree(admin, '/a')).toEqual(before);
});

test('newer nodes stay unless pruned, and one node can be restored alone', async ({ zk, past, restore }) => {
  await writeNodes(past, '/', { a: 'old', 'a/child': 'old', 'a/gone': '' });
  await writeNodes(zk, '/', { a: 'new', 'a/child': 'new', 'a/newer': '' });
  await restore('/a', { onlyNode: true, prune: true });
  expect([await readChildren(zk, '/'), await readChildren(zk, '/a')]).toEqual([
    { a: 'old' },
    { child: 'new', newer: '' },
  ]);
  await restore('/a');
  expect(await readChildren(zk, '/a')).toEqual({ child: 'old', gone: '', newer: '' });

  await failsWith(restore('/a/newer'), 'RESTORE_NOT_THERE');
  await failsWith(restore('/never', { prune: true }), 'RESTORE_NOT_THERE');
  expect(await restore('/a/newer', { prune: true })).toMatchObject({ done: { deleted: 1 } });
});

test('missing parents come back as they were, and those that exist are left alone', async ({
  zk,
  past,
  restore,
  connect,
}) => {
  await writeNodes(past, '/', { top: 'old', 'top/private': 'secret', 'top/private/other': '' });
  const { path } = await past.create('/top/private/item-', text('x'), { sequential: true, acl: ops.acl });
  await past.setAcl('/top/private', ops.acl);
  await writeNodes(zk, '/', { top: 'new' });

  expect(await restore(path)).toMatchObject({ ending: 'done', done: { created: 2, changed: 0 } });
  const admin = await connect(ops);
  expect([await readChildren(zk, '/'), await readChildren(admin, '/top')]).toEqual([
    { top: 'new' },
    { private: 'secret' },
  ]);
  expect((await admin.getAcl('/top/private')).acl).toEqual(ops.acl);
  expect(await readChildren(admin, '/top/private')).toEqual({ 'item-0000000001': 'x' });
});

test('a parent that was created anew does not give a restored number out again', async ({ zk, past, restore }) => {
  await writeNodes(past, '/queue', { a: '', b: '', 'item-0000000002': '' });
  await zk.create('/queue', null);
  await restore('/queue/item-0000000002');
  expect((await zk.create('/queue/item-', null, { sequential: true })).path).toBe('/queue/item-0000000003');
});

test('never touches what is ephemeral, or what the past hides', async ({ zk, past, restore }) => {
  await writeNodes(past, '/a', { taken: 'old', 'hidden/child': '' });
  await past.create('/a/was', null, { mode: 'ephemeral' });
  await past.setAcl('/a/hidden', stranger.acl);
  await writeNodes(zk, '/a', { 'hidden/child': 'kept' });
  for (const name of ['taken', 'is']) await zk.create(`/a/${name}`, text('new'), { mode: 'ephemeral' });

  const report = await restore('/a', { prune: true });
  expect(skippedIn(report)).toEqual({ ephemeral: ['/a/is', '/a/taken', '/a/was'], hiddenPast: ['/a/hidden'] });
  expect(await readChildren(zk, '/a')).toEqual({ taken: 'new', is: 'new', hidden: '' });
  expect(await readChildren(zk, '/a/hidden')).toEqual({ child: 'kept' });
});

test('prunes below a node whose old ACL forbids that', async ({ zk, past, restore }) => {
  await past.create('/a', text('old'), { acl: anyone('read') });
  await writeNodes(zk, '/', { a: 'new', 'a/newer': '' });
  expect(await restore('/a', { prune: true })).toMatchObject({ ending: 'done', done: { changed: 1, deleted: 1 } });
  expect(await dumpSubtree(zk, '/a')).toEqual(await dumpSubtree(past, '/a'));
});

test('stops at a node that was written after the preview', async ({ zk, past }) => {
  await writeNodes(past, '/a', { x: 'old', y: 'old' });
  await writeNodes(zk, '/a', { x: 'new' });
  const plan = await planRestore(zk, past, '/a');
  await zk.setData('/a/x', text('newest'));
  expect(await runPlan(zk, plan)).toMatchObject({ ending: 'stopped', error: { code: 'BULK_STALE' } });
  expect(await readChildren(zk, '/a')).toEqual({ x: 'newest' });
});

test('asks for containers and TTL nodes only where the servers have them', async ({ zk, past }) => {
  await writeNodes(past, '/a', { box: '', timed: '' });
  const kinds = { '/a/box': { isContainer: true }, '/a/timed': { ttl: 3_600_000 } };
  const plan = await planRestore(zk, past, '/a', { kindsOf: async (paths) => paths.map((path) => kinds[path]) });
  expect(plan.madePersistent.toSorted()).toEqual(serverHas('ttl') ? [] : ['/a/box', '/a/timed']);
  expect(await runPlan(zk, plan)).toMatchObject({ ending: 'done', done: { created: 3 } });
  expect((await zk.getAcl('/a/box')).acl).toEqual(OPEN_ACL);
});

describe.for([
  { root: '/distributeConfigure', layout: 'per-key' },
  { root: '/config', layout: 'spring' },
])('config files in the layout $layout', (where) => {
  const releasesOf = async (config, name) =>
    (await config.history(name)).releases.map(({ number, kind }) => [number, kind]);

  test('keep their history, to which the restore is a new release', async ({ zk, past, restore }) => {
    const [then, now] = [createConfig(past, where), createConfig(zk, where)];
    for (const config of [then, now]) await config.put('app', { port: '1' });
    await now.put('app', { port: '2', added: 'x' });
    await now.put('newer', { key: 'value' });

    const report = await restore(where.root, { prune: true });
    expect([report.ending, Object.keys(report.skipped)]).toEqual(['done', ['configHistory']]);
    expect(await now.get('app')).toMatchObject({ entries: [{ key: 'port', value: '1' }], release: null });
    await now.put('app', { port: '3' });
    expect(await releasesOf(now, 'app')).toEqual([
      [4, 'saved'],
      [3, 'external'],
      [2, 'saved'],
      [1, 'saved'],
    ]);
    expect(await releasesOf(now, 'newer')).toEqual([
      [2, 'deleted'],
      [1, 'saved'],
    ]);
  });

  test('give their history the ACL that they get back', async ({ past, connect }) => {
    const zk = await connect(ops);
    for (const client of [past, zk]) await createConfig(client, where).put('app', { port: '1' });
    const { path, history } = locateConfigFile({ path: where.root, layout: where.layout }, 'app');
    for (const node of [`${path}/port`, path]) await past.setAcl(node, ops.acl);
    await runPlan(zk, await planRestore(zk, past, path));
    expect((await zk.getAcl(`${history}/0000000001`)).acl).toEqual(ops.acl);
  });

  test('get back a history that was deleted with them', async ({ zk, past, restore }) => {
    const [then, now] = [createConfig(past, where), createConfig(zk, where)];
    for (const port of ['1', '2']) await then.put('app', { port });
    expect(await restore(where.root)).toMatchObject({ ending: 'done', skipped: {} });
    await now.put('app', { port: '3' });
    expect(await releasesOf(now, 'app')).toEqual([
      [3, 'saved'],
      [2, 'saved'],
      [1, 'saved'],
    ]);
  });
});
