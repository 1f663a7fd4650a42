import { mkdtempSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { test } from '@/e2e/support/command-fixture';
import { digestUser, readChildren, writeNodes } from '@/e2e/support/nodes';
import { OP } from '@/e2e/support/proxy';

test('import and copy leave what exists, unless told to overwrite it and confirmed', async ({ run, zk }) => {
  await writeNodes(zk, '/', { 'a/b/x': 'new', 'a/b/y': 'new', 'c/b/x': 'old' });
  const { out: file } = await run(['export', '/a/b']);
  expect(await run(['import', '-', '/c'], file.slice(0, -20))).toMatchObject({ status: 2 });
  const dry = await run(['import', '--dry-run', '--overwrite', '-', '/c'], file);
  expect(dry.out).toMatch(/create: 1 node\n {2}\/c\/b\/y\n.*change: 1 node\n {2}\/c\/b\/x\n.*one transaction/s);
  expect(await readChildren(zk, '/c/b')).toEqual({ x: 'old' });

  expect(await run(['import', '-', '/c'], file)).toMatchObject({ status: 0, out: '' });
  expect(await run(['copy', '--overwrite', '/a/b', '/c/b'])).toMatchObject({ status: 2 });
  expect(await readChildren(zk, '/c/b')).toEqual({ x: 'old', y: 'new' });
  expect(await run(['copy', '--overwrite', '-y', '/a/b', '/c/b'])).toMatchObject({
    status: 0,
    err: 'Changed 1 node.\n',
  });
});

test('import takes one subtree of an export', async ({ run, zk }) => {
  await writeNodes(zk, '/', { 'a/b/x': '1', 'a/other': '2' });
  const { out: file } = await run(['export', '/a']);
  expect(await run(['import', '--subtree', '/a/b', '-', '/c'], file)).toMatchObject({
    status: 0,
    err: expect.stringContaining('/a/b in the file goes to /c/b.'),
  });
  expect([await readChildren(zk, '/c'), await readChildren(zk, '/c/b')]).toEqual([{ b: '' }, { x: '1' }]);
});

test('a move that leaves an ephemeral node behind names it, and is a conflict', async ({ run, zk }) => {
  await writeNodes(zk, '/a', { x: '1' });
  await zk.create('/a/live', null, { mode: 'ephemeral' });
  expect(await run(['move', '-y', '/a', '/b'])).toMatchObject({ status: 3, err: expect.stringContaining('/a/live') });
  expect([await readChildren(zk, '/a'), await readChildren(zk, '/b')]).toEqual([{ live: undefined }, { x: '1' }]);
});

test('Ctrl-C gives an exact report', async ({ start, zk, proxy }) => {
  await zk.create('/a', null);
  for (let index = 0; index < 6; index++) await zk.create(`/a/n${index}`, Buffer.alloc(400_000));
  // The outage holds the command in the middle of its work for as long as the signal needs.
  const held = proxy.dropReply(({ body }) => body.length > 400_000).then(() => proxy.refuse());
  const copy = start('copy', '/a', '/b', '--zk', proxy.hosts);
  await held;
  copy.child.kill('SIGINT');
  const { connections } = proxy;
  await expect.poll(() => proxy.connections).toBeGreaterThan(connections + 1);
  proxy.heal();
  expect(await copy.exited).toBe(1);
  const { numChildren } = await zk.exists('/b');
  expect(copy.stderr).toMatch(new RegExp(`Created ${numChildren + 1} nodes.\nNot done: ${6 - numChildren} nodes`));
});

test('a move that can delete nothing says so beforehand, and fails', async ({ run, zk }) => {
  await writeNodes(zk, '/a', { x: '1' });
  await zk.setAcl('/a', [{ scheme: 'world', id: 'anyone', permissions: ['read', 'admin'] }]);
  const unconfirmed = await run(['move', '/a', '/b']);
  expect(unconfirmed.err).toMatch(/lock this client out.*only a copy.*TTL or container node becomes persistent/s);
  expect([unconfirmed.status, await zk.exists('/b')]).toEqual([2, null]);
  const confirmed = await run(['move', '--yes', '/a', '/b']);
  expect(confirmed).toMatchObject({ status: 1, err: expect.stringContaining('this move cannot be repeated') });
});

test('counters past the limit are refused by name, unless the user leaves them', async ({ run, zk }) => {
  const file =
    '{"format":"zoodeck-tree","version":2}\n{"path":"/q","data":"","counter":5000000}\n{"end":"complete","nodes":1}';
  const refused = await run(['import', '-', '/in'], file);
  expect(refused.err).toMatch(/\/q in the file goes to \/in\/q.*--leave-counters.*\/in\/q \(5000000\)/s);
  expect([refused.status, await zk.exists('/in')]).toEqual([2, null]);
  const left = await run(['import', '--leave-counters', '-', '/in'], file);
  expect(left).toMatchObject({ status: 0, err: expect.stringContaining('still too low: 1 node\n  /in/q') });
});

test('an import that is killed while a node is closed under its digest can be finished', async ({
  start,
  run,
  zk,
  connect,
  proxy,
}) => {
  const dataDir = mkdtempSync(join(tmpdir(), 'zoodeck-journal-'));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  const ops = digestUser('ops');
  const owner = await connect(ops);
  await writeNodes(zk, '/', { a: 'old' });
  const node = { path: '/a', data: 'new', acl: [`digest:${ops.acl[0].id}:cdrwa`] };
  const lines = [{ format: 'zoodeck-tree', version: 2 }, node, { end: 'complete', nodes: 1 }];
  const place = ['--zk', proxy.hosts, '--data-dir', dataDir];

  const closed = proxy.dropReply(OP.SET_ACL).then(() => proxy.refuse());
  const killed = start('import', '--overwrite', '-y', '-', '/', ...place);
  killed.child.stdin.end(lines.map((line) => JSON.stringify(line)).join('\n'));
  await closed;
  await killed.stop('SIGKILL');
  proxy.heal();
  expect((await owner.getAcl('/a')).acl.map(({ id }) => id)).toContainEqual(expect.stringMatching(/^zoodeck-bulk:/));

  const [{ id, kind }] = JSON.parse((await run(['recover', '--json', ...place])).out);
  const journal = join(dataDir, 'unfinished', id);
  expect([kind, statSync(`${journal}.plan`).mode & 0o777]).toEqual(['import', 0o600]);
  // Spares the test the wait until a dead process's lock is stale.
  utimesSync(`${journal}.lock`, 0, 0);
  expect(await run(['recover', '-y', '--finish', id, ...place])).toMatchObject({ status: 0, err: 'Changed 1 node.\n' });
  expect([await readChildren(owner, '/'), (await owner.getAcl('/a')).acl]).toEqual([{ a: 'new' }, ops.acl]);
  expect(readdirSync(join(dataDir, 'unfinished'))).toEqual([]);
  expect((await run(['recover', ...place])).err).toMatch(
    /^There is no recovery journal in .*\nTo complete any other.* or has changed/,
  );
});
