/** `archive`, `verify` and `snapshot`, between real servers. Ensembles and kills are in `e2e/interop`. */
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { openTreeAt } from '@/lib/admin/history/open-history';
import { serverHas } from '../support/capabilities';
import { runZoodeck } from '../support/command';
import { test } from '../support/fixture';
import { filesOf } from '../support/history';
import { examplesIn, paste } from '../support/manual';
import { connectTo, readRestorableTree, writeVariedTree } from '../support/restore';
import { ScriptedServer } from '../support/scripted-server';
import { newDataDir } from '../support/store';

test('the guide’s commands recover a server with every stat exact', { timeout: 300_000 }, async ({ privateServer }) => {
  const cwd = newDataDir();
  const hasNodeModes = serverHas('ttl');
  const server = await privateServer({ settings: { snapCount: 10 } });
  const zk = connectTo(server.hosts);
  await writeVariedTree(zk, { hasNodeModes });
  const before = await readRestorableTree(zk);
  const { mzxid } = await zk.setData('/app', Buffer.from('the mistake'));
  await zk.close();
  await server.stop();
  fs.symlinkSync(filesOf(server), join(cwd, 'zookeeper'));
  const examples = (await examplesIn('guides/backup.md'))
    .filter((shown) => !shown.includes('systemctl'))
    .map((shown) => shown.replace(/^zoodeck archive (?!.*--once).*/gm, '$& --once'))
    .map((shown) => shown.replace(/\/(var\/lib|backup)\//g, (folder) => (folder === '/backup/' ? 'backup-' : '')))
    .map((shown) => shown.replaceAll('0x2f00000a13', `0x${(BigInt(mzxid) - 1n).toString(16)}`));

  const shell = paste(examples, cwd, { ZOODECK_ZK: '' });

  expect(await shell.exited, shell.stderr).toBe(0);
  expect(shell.stdout).toMatch(new RegExp(`${mzxid} .* setData  /app `));
  expect(shell.stdout).toContain('Every instant can be restored');
  fs.rmSync(join(filesOf(server), 'version-2'), { recursive: true });
  fs.renameSync(join(cwd, 'restored/version-2'), join(filesOf(server), 'version-2'));
  await server.start();
  const restored = connectTo(server.hosts);
  expect(await readRestorableTree(restored)).toEqual(before);
  expect((await restored.create('/queue/job-', null, { sequential: true })).path).toBe('/queue/job-0000000003');
  if (!hasNodeModes) return;
  await restored.delete('/container/child');
  await expect.poll(() => restored.exists('/container')).toBeNull();
  const { tree, close } = openTreeAt([filesOf(server)]);
  onTestFinished(close);
  expect(tree.nodeAt('/ttl').ttl).toBe(86_400_000);
});

async function scriptedFiles() {
  const root = newDataDir();
  const server = new ScriptedServer(join(root, 'data'));
  for (let round = 0; round < 4; round++) {
    await server.snapshot();
    server.write(3);
  }
  return { root, files: server.files, pathOf: (name) => join(server.files, 'version-2', name) };
}

test('verify names every damaged, missing and foreign file, and fails', async () => {
  const { files, pathOf } = await scriptedFiles();
  fs.truncateSync(pathOf('snapshot.3'), 50);
  fs.writeFileSync(pathOf('log.1'), fs.readFileSync(pathOf('log.1'), 'latin1').replace('data', 'date'), 'latin1');
  fs.rmSync(pathOf('log.7'));
  fs.writeFileSync(pathOf('log.old'), '');

  const { status, out } = await runZoodeck(['verify', '--json', '--files', files]);

  const { ok, trees, errors } = JSON.parse(out);
  expect([status, ok, trees.at(-1).to.zxid]).toEqual([1, false, '0xc']);
  expect(errors.flatMap(({ path }) => path ?? []).sort()).toEqual(['log.1', 'log.old', 'snapshot.3'].map(pathOf));
  expect(errors).toContainEqual({ code: 'HISTORY_GAP', path: null, message: expect.stringContaining('0x6 and 0xa') });
});

test('snapshot warns if the newest logs are missing, and not if the server is only quiet', async () => {
  const { root, files, pathOf } = await scriptedFiles();
  const snapshot = async (name) => (await runZoodeck(['snapshot', join(root, name), '--files', files])).err;
  const warning = `No transaction log follows ${pathOf('snapshot.9')}`;

  fs.rmSync(pathOf('log.a'));
  expect(await snapshot('quiet')).toMatch(/^Wrote .* after 0x9,/);
  fs.rmSync(pathOf('log.7'));
  expect(await snapshot('lost')).toContain(warning);
});

test('archive warns if it is given only a dataLogDir', async () => {
  const { root, files, pathOf } = await scriptedFiles();
  for (const zxid of [0, 3, 6, 9]) fs.rmSync(pathOf(`snapshot.${zxid}`));
  const { err } = await runZoodeck(['archive', '--once', '--files', files, '--to', join(root, 'archive')]);
  expect(err).toContain('name its dataDir too');
});

test('an output folder that cannot serve is refused, with the reason', async () => {
  const { root, files } = await scriptedFiles();
  const file = join(root, 'zoo.cfg');
  fs.writeFileSync(file, '');
  const cases = [
    [['snapshot', join(root, 'new/version-2/')], `Name ${join(root, 'new')}, not`],
    [['snapshot', file], `${file} is not a folder`],
    [['snapshot', files], 'is also given as --files'],
    [['archive', '--once', '--to', join(file, 'archive')], `${file} is not a folder`],
  ];

  const results = await Promise.all(cases.map(([words]) => runZoodeck([...words, '--files', files])));

  expect(results).toMatchObject(cases.map(([, reason]) => ({ status: 2, err: expect.stringContaining(reason) })));
  expect(fs.readdirSync(root).sort()).toEqual(['data', 'zoo.cfg']);
});

test('snapshot overwrites no data, and stays out of the server’s folder', async () => {
  const { root, files } = await scriptedFiles();
  const dataDir = join(root, 'new');
  fs.mkdirSync(dataDir);
  fs.writeFileSync(join(dataDir, 'myid'), '1');
  const snapshot = async (into, at) => (await runZoodeck(['snapshot', into, '--files', files, '--at', at])).status;

  expect(await Promise.all([snapshot(dataDir, '0xc'), snapshot(join(files, 'new'), '0xc')])).toEqual([0, 2]);
  expect(await snapshot(dataDir, '0x9')).toBe(3);

  expect(fs.readdirSync(dataDir, { recursive: true }).sort()).toEqual([
    ...['myid', 'version-2', 'version-2/acceptedEpoch', 'version-2/currentEpoch', 'version-2/snapshot.c'],
  ]);
  expect(fs.statSync(join(dataDir, 'version-2/snapshot.c')).mode & 0o777).toBe(0o600);
});
