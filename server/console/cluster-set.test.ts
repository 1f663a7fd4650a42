import { pino } from 'pino';
import { expect, onTestFinished, vi } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { ClusterSet } from './cluster-set';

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
