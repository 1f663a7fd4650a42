import { pino } from 'pino';
import { expect, inject, onTestFinished, vi } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { OP, startProxy } from '@/e2e/support/proxy';
import { openTestConsole } from '@/e2e/support/use-cases/test-console';
import { FULL_ACCESS } from '@/lib/model/access';
import { ClusterSet } from './cluster-set';

const ANN = { name: 'ann', grants: FULL_ACCESS };
const SECRETS = { key: 'key' };

/** Each cluster has a job that runs until `endJobs` is called. One named `broken` cannot be opened. */
function clusterSetOn(hosts) {
  const closed = [];
  let endJobs;
  const jobsEnded = new Promise((resolve) => {
    endJobs = resolve;
  });
  const jobs = { finished: vi.fn(() => jobsEnded) };
  async function open({ settings, connections, onClose }) {
    onClose(() => closed.push(settings.name));
    if (settings.name === 'broken') throw new Error('The store is locked.');
    return { connections, bulk: { jobs } };
  }
  const set = new ClusterSet(open, async () => {}, pino({ enabled: false }));
  onTestFinished(() => set.close());
  const update = (...names) =>
    set.update(
      names.map((name) => ({ id: name, name, hosts, connectTimeout: 30_000, sessionTimeout: 30_000 })),
      SECRETS,
    );
  const names = () => set.contexts.map(({ connections }) => connections.settings.name);
  return { set, update, names, closed, jobs, endJobs };
}

test('a removed cluster leaves the list at once, and can write until its jobs have ended', async ({ hosts, zk }) => {
  const { set, update, names, closed, jobs, endJobs } = clusterSetOn(hosts);
  await update('old');
  const [{ connections }] = set.contexts;
  await update('new');
  expect(names()).toEqual(['new']);

  await expect.poll(() => jobs.finished).toHaveBeenCalled();
  await connections.zk.create('/late', null);
  expect(await zk.exists('/late')).not.toBeNull();
  expect(closed).toEqual([]);
  endJobs();
  await expect.poll(() => connections.zk.ended.aborted).toBe(true);
  expect(closed).toEqual(['old']);
});

test('a cluster that cannot be opened leaves the list as it was', async ({ hosts }) => {
  const { update, names, closed } = clusterSetOn(hosts);
  await update('kept', 'old');
  await expect(update('kept', 'new', 'broken')).rejects.toThrow('locked');
  expect(names()).toEqual(['kept', 'old']);
  expect(closed).toEqual(['broken', 'new']);
});

test('a job outlasts a change of its cluster, and can be undone only once it has ended', async ({ hosts, zk }) => {
  await zk.create('/doomed', Buffer.from('value'));
  const proxy = await startProxy(inject('zookeeperPort'), hosts.slice(hosts.indexOf('/')));
  onTestFinished(() => proxy.close());
  const main = await openTestConsole(proxy.hosts);
  onTestFinished(() => main.close());
  const call = (name, input) => main.call(ANN, name, input);
  const topic = main.gate.openTopic({ user: ANN, name: 'undo.recent', input: {} });

  const { id } = (await call('bulk.preview', { kind: 'delete', paths: ['/doomed'] })).value;
  const held = proxy.holdRequest(
    ({ opcode, body }) => [OP.MULTI, OP.DELETE].includes(opcode) && body.includes('/doomed'),
  );
  const undo = { id: (await call('bulk.start', { id })).value.id, paths: ['/doomed'] };
  const release = await held;
  await main.applySettings({ clusters: [{ ...main.cluster, hosts }] });
  expect(topic.value.isCurrentFor(ANN)).toBe(false);
  expect((await call('undo.start', undo)).error?.code).toBe('UNDO_BUSY');

  release();
  await expect.poll(async () => (await call('undo.recent', {})).value.map(({ state }) => state)).toEqual(['ready']);
  expect(await zk.exists('/doomed')).toBeNull();
  expect((await call('undo.start', undo)).status).toBe('ok');
  await expect.poll(() => zk.exists('/doomed')).not.toBeNull();
});
