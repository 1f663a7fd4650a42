import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { test as base } from '@/e2e/support/command-fixture';
import { startServerWithFiles } from '@/e2e/support/history';
import { digestUser, dumpSubtree, readChildren, writeNodes } from '@/e2e/support/nodes';
import { createChroot } from '@/e2e/support/zookeeper';
import { openTreeAt } from '@/lib/admin/history/open-history';
import { nextSequence } from '@/lib/model/sequence-counter';

const ops = digestUser('ops');
const READ_ONLY = [{ scheme: 'world', id: 'anyone', permissions: ['read', 'admin'] }];

let server: Awaited<ReturnType<typeof startServerWithFiles>>;
beforeAll(async () => {
  server = await startServerWithFiles();
}, 120_000);
afterAll(() => server.dispose());

/** Each test has a chroot, which the commands apply to the files too. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern
  hosts: async ({}, use) => use(server.hosts + (await createChroot(server.hosts))),
  now: ({ zk }, use) => use(async () => (await zk.setData('/', null)).mzxid),
  restore: async ({ run }, use) => {
    const dataDir = mkdtempSync(join(tmpdir(), 'zoodeck-restore-'));
    await use((path, at, ...args) =>
      run(['restore', path, '--files', server.files, '--at', at, '--data-dir', dataDir, ...args]),
    );
    rmSync(dataDir, { recursive: true });
  },
});

describe('restore', () => {
  test('previews, asks, and makes the subtree what it was', async ({ zk, connect, now, restore }) => {
    const admin = await connect(ops);
    await writeNodes(admin, '/app', {
      mode: 'blue',
      none: null,
      'queue/a': '',
      'queue/b': '',
      'private/key': 'secret',
    });
    await admin.delete('/app/queue/b');
    for (const path of ['/app/private/key', '/app/private']) await admin.setAcl(path, ops.acl);
    const before = await dumpSubtree(admin, '/app');
    await zk.create('/app/leader', null, { mode: 'ephemeral' });
    const at = await now();
    for (const name of ['leader', 'queue/a', 'queue', 'private/key', 'private']) await admin.delete(`/app/${name}`);
    await writeNodes(zk, '/app', { mode: 'green', none: '', newer: '' });

    const dry = await restore('/app', at, '--prune', '--dry-run');
    expect(dry.out).toMatch(/create: 4 nodes.*change: 2 nodes.*delete: 1 node.*ephemeral: 1 node\n {2}\/app\/leader/s);
    expect(await restore('/app', at, '--prune')).toMatchObject({ status: 2, err: expect.stringContaining('--yes') });
    expect(await readChildren(zk, '/app')).toEqual({ mode: 'green', none: '', newer: '' });
    expect(await restore('/app', at, '--prune', '--yes')).toMatchObject({ status: 0, out: '' });
    expect(await dumpSubtree(admin, '/app')).toEqual(before);
    expect(nextSequence(await zk.exists('/app/queue'))).toBe(2);
  });

  test('brings back containers and TTL nodes as such', async ({ zk, now, restore, needs }) => {
    needs('ttl');
    await zk.create('/app/box/item', null, { parents: 'container' });
    await zk.create('/app/timed', null, { ttl: 3_600_000 });
    await zk.setData('/app/timed', Buffer.from('x'));
    const at = await now();
    await zk.multi(['/app/box/item', '/app/box', '/app/timed', '/app'].map((path) => ({ type: 'delete', path })));

    expect(await restore('/app', at)).toMatchObject({ status: 0 });
    const { tree, close } = openTreeAt([server.files], undefined, { chroot: zk.chroot });
    onTestFinished(close);
    expect(['/app/box', '/app/box/item', '/app/timed'].map((path) => tree.nodeAt(path))).toMatchObject([
      { isContainer: true },
      { isContainer: false, ttl: undefined },
      { ttl: 3_600_000, stat: { version: 1 } },
    ]);
  });

  test('refuses what it cannot know, and what is ZooKeeper’s own', async ({ zk, hosts, now, restore }) => {
    const at = await now();
    await zk.create('/newer', null);
    const refusals = await Promise.all([
      restore('/newer', at),
      restore('/newer', '2001-01-01T00:00:00Z', '--prune', '--yes'),
      restore('/', at, '--zk', `${hosts}/newer`, '--prune', '--yes'),
      restore('/zookeeper', at, '--zk', server.hosts),
    ]);
    expect(refusals.map(({ status }) => status)).toEqual([2, 2, 2, 1]);
    expect(refusals.map(({ err }) => err).join('')).toMatch(/did not exist.*They cover.*did not exist.*ZooKeeper/s);
    expect(await readChildren(zk, '/')).toEqual({ newer: undefined });
  });
});

describe('diff', () => {
  test('prints what changed between two instants, or since one', async ({ zk, hosts, run, now }) => {
    await writeNodes(zk, '/app', { acl: '', binary: Buffer.of(0), gone: 'bye', none: null, text: 'a\nb\nc' });
    const from = await now();
    await writeNodes(zk, '/app', { binary: Buffer.of(0, 1), none: '', text: 'a\nB\nc' });
    await zk.setAcl('/app/acl', READ_ONLY);
    await zk.delete('/app/gone');
    const to = await now();
    await zk.create('/app/lock', Buffer.from('me'), { mode: 'ephemeral' });

    const app = `${zk.chroot}/app`;
    const diff = (...args) => run(['diff', '--files', server.files, ...args]);
    const [between, twice, newest, live] = await Promise.all([
      diff(app, '--from', from, '--to', to),
      diff(app, '--at', from, '--at', to),
      diff(app, '--at', to, '--skip-ephemeral'),
      diff('/app', '--at', to, '--zk', hosts, '--json'),
    ]);
    expect(between.out.replaceAll(app, '').split('\n')).toEqual([
      ...['changed /acl', '  acl: world:anyone:cdrwa -> world:anyone:ra'],
      ...['changed /binary', '  data: binary of 1 byte -> binary of 2 bytes'],
      ...['removed /gone', '  - bye'],
      ...['changed /none', '  data: null -> empty'],
      ...['changed /text', '    a', '  - b', '  + B', '    c', ''],
    ]);
    expect(twice).toMatchObject({ status: 0, out: between.out });
    expect(newest).toMatchObject({ status: 0, out: '', err: expect.stringContaining('No other node differs.') });
    expect(JSON.parse(live.out)).toEqual({
      ...{ type: 'added', path: '/app/lock', before: null },
      after: { data: 'me', acl: ['world:anyone:cdrwa'], ephemeral: true },
    });
  });

  test('gives each of two clusters only its own credentials', async ({ zk, hosts, run }) => {
    for (const side of ['a', 'b'])
      await zk.create(`/${side}/key`, Buffer.from(side), { acl: ops.acl, parents: 'persistent' });
    const signIn = (prefix) => [`--${prefix}digest-user`, 'ops', `--${prefix}digest-password-file`, passwordFile];
    const folder = mkdtempSync(join(tmpdir(), 'zoodeck-diff-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const passwordFile = join(folder, 'password');
    writeFileSync(passwordFile, 'password-of-ops');

    const [first, both, one] = await Promise.all([
      run(['diff', '/', '--zk', `${hosts}/a`, '--zk', `${hosts}/b`, ...signIn('')]),
      run(['diff', '/', '--from', `${hosts}/a`, '--to', `${hosts}/b`, ...signIn(''), ...signIn('to-')]),
      run(['diff', '/']),
    ]);
    expect(first).toMatchObject({ status: 0, out: '', err: expect.stringContaining('/key is left out') });
    expect(both).toMatchObject({ status: 0, out: 'changed /key\n  - a\n  + b\n' });
    expect(one).toMatchObject({ status: 2, err: expect.stringContaining('give two clusters') });
  });
});
