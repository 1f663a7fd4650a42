/** The archiver beside a busy server, while it is killed, its disk is full, and its server cuts its log. */

import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { readRecords } from '@/lib/admin/history/archive/log-records';
import { listDataFiles } from '@/lib/admin/history/files/data-files';
import { openHistory, openTreeAt } from '@/lib/admin/history/open-history';
import { verifyFiles } from '@/lib/admin/history/verify';
import { PeerNetwork } from '../faults/peer-network';
import { BUILT_CLI, runZoodeck, TestProcess, zoodeck } from '../support/command';
import { test } from '../support/fixture';
import { filesOf } from '../support/history';
import { connectTo, readRestorableTree } from '../support/restore';
import { ScriptedServer } from '../support/scripted-server';
import { newDataDir } from '../support/store';
import { startTestEnsemble } from '../support/zookeeper';

const SLOW = { timeout: 120_000 };
const KILLS = 20;

function startArchiver(files, archive, ...options) {
  const archiver = zoodeck(['archive', '--files', files, '--to', archive, ...options]);
  onTestFinished(() => archiver.stop('SIGKILL'));
  return archiver;
}

/** File by file, so that a repeat shows. The reader would leave it out. */
const storedZxids = (folder) =>
  listDataFiles([folder]).logs.flatMap((file) =>
    Array.from(
      readRecords(file, () => {}),
      ({ zxid }) => zxid,
    ),
  );

/** Kills an archiver some milliseconds after it has touched the archive so many times, or has run out of work. */
async function killArchiver(files, archive, { touches, delay }) {
  const archiver = startArchiver(files, archive, '--once', '--keep', '30d');
  let watcher;
  const touched = new Promise((resolve) => {
    watcher = watch(archive, () => --touches <= 0 && resolve());
  });
  await Promise.race([touched, archiver.exited]);
  watcher.close();
  if (delay > 0) await sleep(delay);
  expect([0, 'SIGKILL'], archiver.stderr).toContain(await archiver.stop('SIGKILL'));
}

test('killed at random moments, it leaves a sound archive and carries on', { timeout: 600_000 }, async ({
  privateServer,
}) => {
  const server = await privateServer({ settings: { snapCount: 200 } });
  const [files, archive, zk] = [filesOf(server), newDataDir(), connectTo(server.hosts)];
  await zk.create('/load', null);
  expect((await runZoodeck(['archive', '--files', files, '--to', archive, '--once'])).status).toBe(0);
  const moments = fc.sample(fc.record({ touches: fc.integer({ min: 1, max: 14 }), delay: fc.nat(3) }), KILLS);

  for (const [round, moment] of moments.entries()) {
    const write = (_, index) =>
      index < 10 ? zk.create(`/load/${round}-${index}`, randomBytes(100)) : zk.setData('/load', randomBytes(8000));
    await Promise.all(Array.from({ length: 150 }, write));
    await Promise.all([killArchiver(files, archive, moment), ...Array.from({ length: 50 }, () => write(0, 10))]);
    expect(verifyFiles([archive]).errors).toEqual([]);
    // The last restart waits for the lock to expire, as a real one does.
    if (round < KILLS - 1) rmSync(join(archive, '.in-use'), { recursive: true, force: true });
  }
  const live = await readRestorableTree(zk);
  await server.stop();
  expect((await runZoodeck(['archive', '--files', files, '--to', archive, '--once'])).status).toBe(0);

  expect(storedZxids(archive)).toEqual(storedZxids(files));
  expect(verifyFiles([archive])).toMatchObject({ errors: [], trees: [{ from: { zxid: '0x0' }, digest: 'matches' }] });
  expect(readdirSync(archive).filter((name) => name.startsWith('.'))).toEqual([]);
  const { tree, close } = openTreeAt([archive]);
  onTestFinished(close);
  expect(await readRestorableTree(tree)).toEqual(live);
});

async function scriptedServer() {
  const server = new ScriptedServer(newDataDir());
  await server.snapshot();
  server.write(2);
  return server;
}

test('a second archiver is refused, and the first copies the last transactions as it stops', SLOW, async () => {
  const [server, archive] = [await scriptedServer(), newDataDir()];
  const first = startArchiver(server.files, archive, '--interval', '1h');
  await expect.poll(() => first.stderr, SLOW).toContain('Following');

  const second = startArchiver(server.files, archive);
  expect([await second.exited, second.stderr]).toEqual([3, expect.stringContaining('Another archiver')]);
  server.write(2);

  expect(await first.stop()).toBe(0);
  expect(storedZxids(archive)).toEqual([1n, 2n, 3n, 4n]);
});

test('while it cannot write, it says so once and damages nothing, and then it catches up', SLOW, async () => {
  const [server, archive] = [await scriptedServer(), newDataDir()];
  // A limit on the size of a file fails a write halfway, as a full disk does.
  const command = [process.execPath, BUILT_CLI, 'archive', '--files', server.files, '--to', archive];
  const archiver = new TestProcess('prlimit', ['--fsize=50000:unlimited', ...command]);
  onTestFinished(() => archiver.stop('SIGKILL'));
  await expect.poll(() => archiver.stderr, SLOW).toContain('Following');

  server.write(1, { data: randomBytes(100_000) });
  await expect.poll(() => archiver.stderr, SLOW).toContain('cannot be written');
  expect([storedZxids(archive), verifyFiles([archive]).errors]).toEqual([[1n, 2n], []]);
  await new TestProcess('prlimit', ['--fsize=unlimited', '--pid', `${archiver.child.pid}`]).exited;

  await expect.poll(() => storedZxids(archive), SLOW).toEqual([1n, 2n, 3n]);
  expect(archiver.stderr.match(/cannot be written/g)).toHaveLength(1);
});

test('a write that a deposed leader logged leaves the archive when that server cuts it', {
  timeout: 600_000,
}, async () => {
  const network = new PeerNetwork();
  // The leader must log the write before it notices that it is alone.
  const ensemble = await startTestEnsemble({ relay: network.relay, settings: { syncLimit: 3000 } });
  onTestFinished(() => ensemble.dispose().then(() => network.close()));
  const modes = await Promise.all(ensemble.servers.map((server) => server.mode()));
  const leader = ensemble.servers[modes.indexOf('leader')];
  const others = ensemble.servers.filter((server) => server !== leader);
  const archive = newDataDir();
  function createdPaths() {
    const history = openHistory([archive]);
    const paths = Array.from(history.changes({ types: ['create'] }), ({ path }) => path);
    history.close();
    return paths;
  }

  const zk = connectTo(leader.hosts);
  await zk.create('/committed', null);
  for (const { hosts } of others) await connectTo(hosts).sync();
  const archiver = startArchiver(filesOf(leader), archive);
  network.desert(modes.indexOf('leader') + 1);
  zk.create('/never', null).catch(() => {});
  await expect.poll(createdPaths, SLOW).toEqual(['/committed', '/never']);
  await leader.kill();
  await expect.poll(() => Promise.all(others.map((server) => server.mode())), SLOW).toContain('leader');
  network.heal();
  await leader.start();
  await connectTo(leader.hosts).create('/later', null);

  await expect.poll(createdPaths, SLOW).toEqual(['/committed', '/later']);
  expect(archiver.stderr).toContain('the server cut its log');
  expect(await archiver.stop()).toBe(0);
  const { tree, close } = openTreeAt([archive]);
  onTestFinished(close);
  expect(tree.childrenOf('/').sort()).toEqual(['committed', 'later', 'zookeeper']);
});
