import { once } from 'node:events';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pino } from 'pino';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder, writeFilesOnce } from '@/e2e/history/written-files';
import { serverHas } from '@/e2e/support/capabilities';
import { logOf, recordsOf } from '@/e2e/support/edit-data-files';
import { readWholeTree } from '@/e2e/support/history';
import { newDataDir } from '@/e2e/support/store';
import { FULL_ACCESS } from '@/lib/model/access';
import { ZoodeckError } from '@/lib/model/errors';
import { openStore } from '@/server/store/store';
import { ClusterConnections } from '../cluster-connections';
import { startMonitor } from '../monitor/monitor';
import { SessionSources } from '../sessions/session-sources';
import { openClusterHistory } from './cluster-history';

const written = writeFilesOnce();
/** From the sources, a worker first has to compile its code. */
const WORKER_START = { timeout: 100_000 };
vi.setConfig({ testTimeout: 240_000 });

const admin = { grants: FULL_ACCESS, readOnly: false };
const viewer = { grants: [{ role: 'viewer', path: '/' }], readOnly: false };

/** The live cluster is only there to be asked for its sessions. */
async function open(folder) {
  const logged = [];
  const log = pino({ level: 'warn' }, { write: (line) => void logged.push(JSON.parse(line).msg) });
  const hosts = `127.0.0.1:${inject('zookeeperPort')}`;
  const settings = {
    id: 'a',
    name: 'a',
    hosts,
    files: [folder],
    configRoots: [],
    lockRoots: [],
    slotCounts: new Map(),
  };
  const connections = new ClusterConnections(settings, log);
  const store = await openStore(newDataDir());
  const monitor = startMonitor(connections, new Map());
  const sessions = new SessionSources(connections, monitor);
  const history = openClusterHistory({ settings, store: store.sessionNames, live: { connections, sessions } }, log);
  onTestFinished(async () => {
    await history.close();
    monitor.stop();
    await Promise.all([connections.close(), store.close()]);
  });
  const counterAt = async (instant) => String((await (await history.treeAt(instant, viewer)).getData('/counter')).data);
  return { history, logged, counterAt };
}

test('a wrong folder is named once, and is read as soon as it is right, and through a purge', async () => {
  const folder = join(temporaryFolder(), 'data');
  const { history, logged, counterAt } = await open(folder);
  const refusal = await counterAt().catch((error) => error);
  expect(refusal).toBeInstanceOf(ZoodeckError);
  expect(refusal.message).toBe('…/data cannot be read (it does not exist).');
  expect(history.status(admin)).toMatchObject({ state: 'failed', error: { details: { path: folder } } });
  expect(history.status(viewer).error.details.path).toBe('…/data');
  await counterAt().catch(() => {});
  expect(logged).toEqual([`History is not available. ${folder} cannot be read (it does not exist).`]);

  const { files, logs, snapshots } = written.copy();
  const versionFolder = join(files, 'version-2');
  renameSync(versionFolder, folder);
  await expect.poll(() => history.status(admin).state, WORKER_START).toBe('ready');
  const first = { zxid: written.zxids[0] };
  expect(await counterAt(first)).toBe('0');

  for (const file of [logs[0], snapshots[0]]) rmSync(join(folder, basename(file)));
  await expect(counterAt(first)).rejects.toMatchObject({ code: 'HISTORY_NOT_COVERED' });
  expect(await counterAt()).toBe(`${written.zxids.length - 1}`);
  expect(history.status(viewer).trees[0].from.zxid).not.toBe('0x0');

  writeFileSync(join(folder, 'log.old'), '');
  await expect.poll(() => history.status(admin).notes[0]?.details.path).toBe(join(folder, 'log.old'));
  expect(history.status(viewer).notes[0].details.path).toBe('…/log.old');
  expect((await history.treeAt(undefined, viewer)).notes).toEqual(history.status(viewer).notes);
});

test('a tree from the worker reads as the server did, also after the worker has died', async () => {
  const started = once(process, 'worker');
  const { history, counterAt } = await open(written.copy().files);
  const tree = await history.treeAt(undefined, admin);
  expect(await readWholeTree(tree)).toEqual(written.newest);
  expect(await tree.exists('/missing')).toBeNull();
  await expect(tree.getData('/missing')).rejects.toMatchObject({ code: 'NO_NODE', details: { path: '/missing' } });
  await expect(tree.getData('no path')).rejects.toMatchObject({ code: 'BAD_PATH' });
  const paths = Array.from({ length: 9000 }, (_, index) => ['/app/a', '/app/b', '/missing'][index % 3]);
  const results = await tree.multiRead(paths.map((path) => ({ type: 'data', path })));
  expect(results.map(({ data, error }) => (error ? '/missing' : data.toString()))).toEqual(paths);

  const [worker] = await started;
  await worker.terminate();
  expect(history.status(admin)).toMatchObject({ state: 'failed', error: { code: 'HISTORY_STOPPED' } });
  await expect(counterAt()).rejects.toMatchObject({ code: 'HISTORY_STOPPED' });
  await expect.poll(() => history.status(admin).state, WORKER_START).toBe('ready');
  expect(await readWholeTree(tree)).toEqual(written.newest);
});

test.runIf(serverHas('digests'))('a digest that differs is found unasked, and noted on every answer', async () => {
  const { files, logs } = written.copy();
  const payloads = recordsOf(readFileSync(logs.at(-1))).map(({ payload }) => payload);
  payloads.at(-1).write('X', payloads.at(-1).indexOf('/counter') + '/counter'.length + 4);
  writeFileSync(logs.at(-1), logOf(payloads));

  const { history } = await open(files);
  const notes = [{ code: 'HISTORY_DIGEST_DIFFERS', details: { zxid: written.zxids.at(-1) } }];
  await expect.poll(() => history.status(viewer).notes, WORKER_START).toEqual(notes);
  expect((await history.treeAt({ zxid: written.zxids[0] }, viewer)).notes).toEqual(notes);
});
