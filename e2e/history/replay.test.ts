/** Whatever a real ensemble goes through, a tree that is read from its files is one that a client saw. */
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { PeerNetwork } from '@/e2e/faults/peer-network';
import { dataFilesIn, filesOf, readWholeTree } from '@/e2e/support/history';
import { startProxy } from '@/e2e/support/proxy';
import { startTestEnsemble } from '@/e2e/support/zookeeper';
import { openHistory, openTreeAt } from '@/lib/admin/history/open-history';
import { hasCode } from '@/lib/model/errors';
import { openConnection } from '@/lib/sdk/write-policy';
import { prepareTree, randomWriter, readSampledNodes, takeSample } from './random-writes';

const SEED = Number(process.env.ZOODECK_FUZZ_SEED ?? 2181);
const OPTIONS = { connectTimeout: 120_000, sessionTimeout: 120_000 };

const until = (isDone) => vi.waitUntil(() => isDone().catch(() => false), { timeout: 120_000, interval: 100 });

const network = new PeerNetwork();
const samples = [];
let ensemble;
/** The one that the client reads from. It is never restarted. */
let witness;
let oldLeader;
let newestTree;

beforeAll(async () => {
  // With this property, a member that rejoins is sent a snapshot, and keeps what it alone had logged.
  const properties = { 'zookeeper.forceSnapshotSync': true };
  ensemble = await startTestEnsemble({
    relay: network.relay,
    settings: { snapCount: 300, syncLimit: 300 },
    properties,
  });
  const modes = await Promise.all(ensemble.servers.map((server) => server.mode()));
  oldLeader = ensemble.servers[modes.indexOf('leader')];
  witness = ensemble.servers[modes.indexOf('follower')];
  const zk = openConnection(witness.hosts, OPTIONS);
  let write = randomWriter(SEED, 1);

  async function writeAndSample(rounds) {
    const other = zk.openSession();
    await other.create('/members/closing-', null, { mode: 'ephemeral', sequential: true });
    await write(other, 20);
    const pending = Array.from({ length: rounds }, () => Promise.all([takeSample(zk), write(zk, 15)]));
    await pending[rounds >> 1];
    await other.close();
    for (const [sample] of await Promise.all(pending)) if (sample) samples.push(sample);
  }

  await prepareTree(zk);
  await writeAndSample(30);
  await Promise.all([letSessionExpire(zk), writeAndSample(30)]);
  await killLeaderDuringWrite();
  await until(() => zk.setData('/marker', null));
  await writeAndSample(30);
  network.heal();
  await oldLeader.start();
  write = randomWriter(SEED + 1, 250);
  await writeAndSample(30);
  await writeAndSample(30);

  await until(async () => {
    const sample = await takeSample(zk);
    const mark = await zk.setData('/marker', null);
    newestTree = { zxid: mark.mzxid, nodes: await readWholeTree(zk, '/queue') };
    return sample && samples.push(sample);
  });
  for (const server of ensemble.servers) {
    await until(() => withHistory(filesOf(server), (history) => isCovered(history, newestTree.zxid)));
  }
  await zk.close();
  await ensemble.stop();
}, 600_000);

afterAll(async () => {
  await ensemble?.dispose();
  await network.close();
});

async function letSessionExpire(zk) {
  const proxy = await startProxy(witness.port);
  const doomed = openConnection(proxy.hosts, { ...OPTIONS, sessionTimeout: 4000 });
  await doomed.create('/members/expiring', Buffer.from('bye'), { mode: 'ephemeral' });
  await proxy.close();
  await doomed.close();
  await until(async () => !(await zk.exists('/members/expiring')));
}

async function killLeaderDuringWrite() {
  const zk = openConnection(oldLeader.hosts, OPTIONS);
  await zk.sync();
  network.isolate(ensemble.servers.indexOf(oldLeader) + 1);
  const unanswered = zk.create('/never-committed', null).catch(() => {});
  const isLogged = (history) => [...history.changes({ path: '/never-committed' })].length;
  await until(() => withHistory(filesOf(oldLeader), isLogged));
  await oldLeader.kill();
  network.desert(ensemble.servers.indexOf(oldLeader) + 1);
  await Promise.all([unanswered, zk.close()]);
  const others = ensemble.servers.filter((server) => server !== oldLeader);
  await until(async () => (await Promise.all(others.map((one) => one.mode()))).sort().join() === 'follower,leader');
}

async function withHistory(files, read, options) {
  const history = openHistory([files], options);
  try {
    return await read(history);
  } finally {
    history.close();
  }
}

function isCovered(history, zxid) {
  return history
    .coverage()
    .trees.some(({ from, to }) => BigInt(from.zxid) <= BigInt(zxid) && BigInt(zxid) <= BigInt(to.zxid));
}

/** Returns the samples that it had a tree for. */
async function expectSamplesToMatch(history) {
  expect(history.coverage().notes.map(({ code }) => code)).not.toContain('HISTORY_MISFIT');
  const covered = samples.filter(({ zxid }) => isCovered(history, zxid));
  for (const { zxid, nodes } of covered) expect(await readSampledNodes(history.treeAt({ zxid })), zxid).toEqual(nodes);
  for (const { zxid } of samples.filter((sample) => !covered.includes(sample))) {
    expect(() => history.treeAt({ zxid })).toThrow(expect.objectContaining({ code: 'HISTORY_NOT_COVERED' }));
  }
  return covered;
}

test('every member’s files give the trees that the client saw', async () => {
  for (const server of ensemble.servers) {
    await withHistory(filesOf(server), async (history) => {
      expect(await expectSamplesToMatch(history)).toContain(samples.at(-1));
      const tree = history.treeAt({ zxid: newestTree.zxid });
      expect(await readWholeTree(tree, '/queue')).toEqual(newestTree.nodes);
      expect(tree.checkDigest()).not.toBe('differs');
    });
  }
});

test('the members’ files together cover the samples from before and after the leader’s death', async () => {
  const epochs = new Set();
  for (const server of ensemble.servers) {
    const covered = await withHistory(filesOf(server), (history) =>
      samples.filter(({ zxid }) => isCovered(history, zxid)),
    );
    for (const { zxid } of covered) epochs.add(BigInt(zxid) >> 32n);
  }
  expect(samples.length).toBeGreaterThan(30);
  expect(epochs).toEqual(new Set(samples.map(({ zxid }) => BigInt(zxid) >> 32n)));
  expect(epochs.size).toBeGreaterThan(1);
});

test('they still do from each snapshot that was written under load, after a purge of all before it', async () => {
  const purged = mkdtempSync(join(tmpdir(), 'zoodeck-purged-'));
  onTestFinished(() => rmSync(purged, { recursive: true }));
  cpSync(filesOf(witness), purged, { recursive: true, preserveTimestamps: true });
  const snapshots = dataFilesIn(purged, 'snapshot');
  expect(snapshots.length).toBeGreaterThan(3);
  // Stopping the server may have cut the last one.
  for (const snapshot of snapshots.slice(0, -2)) {
    rmSync(snapshot);
    await withHistory(purged, expectSamplesToMatch);
    await withHistory(purged, (history) => expect(history.coverage().trees, basename(snapshot)).not.toEqual([]));
  }
});

test('a command’s tree, from the nearest snapshot, is the same', async () => {
  const covered = await withHistory(filesOf(witness), (history) =>
    samples.filter(({ zxid }) => isCovered(history, zxid)),
  );
  for (const { zxid, nodes } of covered.filter((_, index) => index % 4 === 0)) {
    const { tree, close } = openTreeAt([filesOf(witness)], { zxid });
    expect(await readSampledNodes(tree).finally(close), zxid).toEqual(nodes);
  }
});

test('a listing that spares the snapshots is the same', async () => {
  const listed = (history) => [...history.changes({ path: '/members', recursive: true })];
  for (const files of ensemble.servers.map(filesOf)) {
    expect(await withHistory(files, listed, { changesOnly: true })).toEqual(await withHistory(files, listed));
  }
});

test('a write that only the dead leader logged is in no tree, and is marked if it is still in the log', async () => {
  await withHistory(filesOf(oldLeader), (history) => {
    const logged = [...history.changes({ path: '/never-committed' })];
    for (const { isUnconfirmed, zxid } of logged) {
      expect(isUnconfirmed).toBe(true);
      expect(history.coverage().notes.map(({ code }) => code)).toContain('HISTORY_UNCONFIRMED');
      expect(() => openTreeAt([filesOf(oldLeader)], { zxid })).toThrow(
        expect.toSatisfy((error) => hasCode(error, 'HISTORY_NOT_COVERED')),
      );
    }
    for (const { to } of history.coverage().trees)
      expect(history.treeAt(to).nodeAt('/never-committed')).toBeUndefined();
  });
});

test('an expiry is told apart from a close, and each deletes what its session owned', async () => {
  await withHistory(filesOf(witness), (history) => {
    const deletes = [...history.changes({ path: '/members', recursive: true, types: ['delete'] })];
    expect(deletes.filter(({ cause }) => cause === 'sessionExpired').map(({ path }) => path)).toEqual([
      '/members/expiring',
    ]);
    expect(deletes.filter(({ cause }) => cause === 'sessionClosed')).toHaveLength(5);
  });
});
