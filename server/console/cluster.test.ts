import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { test } from '@/e2e/support/fixture';
import { Cluster } from './cluster';

test('an outage that outlasts the session keeps its cause and its start', async ({ proxy }) => {
  const cluster = new Cluster({ hosts: proxy.hosts, sessionTimeout: 4000 }, pino({ level: 'silent' }));
  onTestFinished(() => cluster.close());
  await expect.poll(() => cluster.link.up, { timeout: 30_000 }).toBe(true);
  const { ended } = cluster.zk.session;
  const links = [];
  cluster.onLink(() => links.push(cluster.link));

  proxy.silence();
  await expect.poll(() => ended.reason?.code, { timeout: 30_000 }).toBe('SESSION_EXPIRED');

  const down = links.filter(({ up }) => !up);
  expect(new Set(down.map(({ problem }) => problem.code))).toEqual(new Set(['UNAVAILABLE']));
  expect(new Set(down.map(({ since }) => since)).size).toBe(1);
});
