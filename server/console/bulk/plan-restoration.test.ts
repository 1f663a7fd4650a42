import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { afterAll, test as base, beforeAll, expect, vi } from 'vitest';
import { serverHas } from '@/e2e/support/capabilities';
import { logOf, recordsOf } from '@/e2e/support/edit-data-files';
import { dataFilesIn, startServerWithFiles } from '@/e2e/support/history';
import { digestUser, readChildren, writeNodes } from '@/e2e/support/nodes';
import { createChroot } from '@/e2e/support/zookeeper';
import { openConnection } from '@/lib/sdk/write-policy';
import { openConsole } from '../open-console';

const ops = digestUser('ops');
const userWith = (role, path = '/') => ({ name: 'ann', grants: [{ role, path }] });
const [admin, editor] = [userWith('admin'), userWith('editor')];
const URL_NAME = encodeURIComponent('dubbo://host/Service?token=hunter2hunter2');
const PATIENT = { sessionTimeout: 60_000, connectTimeout: 60_000 };

let server: Awaited<ReturnType<typeof startServerWithFiles>>;
beforeAll(async () => {
  server = await startServerWithFiles();
}, 120_000);
afterAll(() => server.dispose());

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern
  files: ({}, use) => use(server.files),
  stage: async ({ files }, use) => {
    const hosts = server.hosts + (await createChroot(server.hosts));
    const zk = openConnection(hosts, { ...PATIENT, auth: ops.auth });
    const dataDir = await mkdtemp(join(tmpdir(), 'zoodeck-data-'));
    const cleanUps = [() => zk.close(), () => rm(dataDir, { recursive: true })];
    const cluster = { id: 'main', name: 'main', hosts, auth: ops.auth, readOnly: false, files: [files] };
    const { gate } = await openConsole({
      clusters: [{ ...cluster, ...PATIENT, configRoots: [], lockRoots: [], slotCounts: new Map() }],
      dataDir,
      log: pino({ enabled: false }),
      onShutdown: (cleanUp) => cleanUps.unshift(cleanUp),
    });
    const call = (kind, name, input, user) => gate[kind]({ user, cluster: 'main', name, input });
    const isUp = async () => (await call('query', 'clusters.list', {}, admin)).value.clusters[0].up;
    await vi.waitFor(async () => expect(await isUp()).toBe(true), 30_000);
    await use({
      zk,
      call,
      now: async () => ({ zxid: (await zk.setData('/', null)).mzxid }),
      preview: (request, user) => call('command', 'bulk.preview', { kind: 'restore', ...request }, user),
      /** Gives the job once it has ended. */
      async run(name, input, user) {
        const { id } = (await call('command', name, input, user)).value;
        const { value: feed } = call('openTopic', 'bulk.job', { id }, user);
        return new Promise((resolve) => cleanUps.unshift(feed.start(({ value }) => value?.report && resolve(value))));
      },
    });
    for (const cleanUp of cleanUps) await cleanUp();
  },
});

test('restores secrets whole, records the instant, and can be undone', async ({ stage }) => {
  const { zk, call, now, preview, run } = stage;
  await writeNodes(zk, '/app', { password: 'old-pw', [URL_NAME]: '' });
  const at = await now();
  await writeNodes(zk, '/app', { password: 'new-pw' });
  await zk.delete(`/app/${URL_NAME}`);

  const { value: previewed } = await preview({ path: '/app', at }, editor);
  expect(previewed).toMatchObject({ restoredTo: at, created: { count: 1 }, changed: { sample: ['/app/password'] } });
  expect(JSON.stringify(previewed)).not.toMatch(/hunter2|-pw/);
  const { undo } = await run('bulk.start', { id: previewed.id }, editor);
  expect(await readChildren(zk, '/app')).toEqual({ password: 'old-pw', [URL_NAME]: '' });
  const entry = { action: 'job.restore', outcome: 'ok', subject: expect.stringContaining(`Z (${at.zxid})`) };
  await expect
    .poll(async () => (await call('query', 'audit.page', { filter: {} }, admin)).value.entries, { timeout: 30_000 })
    .toContainEqual(expect.objectContaining(entry));

  await run('undo.start', undo, editor);
  expect(await readChildren(zk, '/app')).toEqual({ password: 'new-pw' });
});

test('only an admin brings back what was not readable by everyone, or changes an ACL', async ({ stage }) => {
  const { zk, now, preview, run } = stage;
  await writeNodes(zk, '/app', { open: '1', 'private/name': '2', 'tightened/x': '3' });
  await zk.setAcl('/app/private', ops.acl);
  const at = await now();
  await zk.setAcl('/app/tightened', ops.acl);
  for (const name of ['open', 'private/name', 'private']) await zk.delete(`/app/${name}`);

  const { value: previewed } = await preview({ path: '/app', at, prune: true }, editor);
  expect(previewed.skipped.hiddenPast.sample.toSorted()).toEqual(['/app/private', '/app/tightened']);
  expect(JSON.stringify(previewed)).not.toContain('private/name');
  await run('bulk.start', { id: previewed.id }, editor);
  expect([await readChildren(zk, '/app'), await readChildren(zk, '/app/tightened')]).toEqual([
    { open: '1', tightened: '' },
    { x: '3' },
  ]);

  await zk.setAcl('/app/open', [{ scheme: 'world', id: 'anyone', permissions: ['read', 'admin'] }]);
  expect((await preview({ path: '/app/open', at }, editor)).error.code).toBe('NOT_AN_ADMIN');
  await run('bulk.start', { id: (await preview({ path: '/app', at }, admin)).value.id }, admin);
  expect([await readChildren(zk, '/app/private'), (await zk.getAcl('/app/private')).acl]).toEqual([
    { name: '2' },
    ops.acl,
  ]);
});

test('refuses a viewer, a parent outside the role, and an instant outside the files', async ({ stage }) => {
  const { zk, now, preview } = stage;
  await writeNodes(zk, '/team', { mine: '' });
  const at = await now();
  for (const path of ['/team/mine', '/team']) await zk.delete(path);
  const refusal = async (request, user) => (await preview({ path: '/team/mine', at, ...request }, user)).error?.code;

  expect(await refusal({}, userWith('viewer'))).toBe('NOT_AN_EDITOR');
  expect(await refusal({}, userWith('editor', '/team/mine'))).toBe('NOT_AN_EDITOR');
  expect(await refusal({}, userWith('editor', '/team'))).toBeUndefined();
  expect(await refusal({ at: { zxid: '0x7700000001' } }, admin)).toBe('HISTORY_NOT_COVERED');
});

/** A copy of the files, in which the last write has other data under a right checksum. */
const withAlteredLog = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern
  files: async ({}, use) => {
    const zk = openConnection(server.hosts, PATIENT);
    await zk.create('/altered', Buffer.from('as written'));
    await zk.close();
    const copy = await mkdtemp(join(tmpdir(), 'zoodeck-files-'));
    await cp(server.files, copy, { recursive: true, preserveTimestamps: true });
    const log = dataFilesIn(copy, 'log').at(-1);
    const payloads = recordsOf(await readFile(log)).map(({ payload }) => payload);
    const altered = payloads.find((payload) => payload.includes('as written'));
    altered.write('AS', altered.indexOf('as written'));
    await writeFile(log, logOf(payloads));
    await use(copy);
    await rm(copy, { recursive: true });
  },
});

withAlteredLog.runIf(serverHas('digests'))('refuses a tree that differs from its digest', async ({ stage }) => {
  const refusal = async (at) => (await stage.preview({ path: '/', at }, admin)).error.code;
  expect(await refusal({ time: Date.now() })).toBe('HISTORY_DIGEST_DIFFERS');
  // The first tree is whole, but the chroot is newer.
  expect(await refusal({ zxid: '0x1' })).toBe('RESTORE_NOT_THERE');
});
