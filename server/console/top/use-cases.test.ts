import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startServerWithFiles } from '@/e2e/support/history';
import { digestUser } from '@/e2e/support/nodes';
import { openTestConsole } from '@/e2e/support/use-cases/test-console';
import { watchedPaths } from '@/e2e/support/zookeeper';
import { FULL_ACCESS } from '@/lib/model/access';
import { openConnection } from '@/lib/sdk/write-policy';

const PATIENT = { timeout: 60_000 };
const admin = { name: 'root', grants: FULL_ACCESS };
const viewer = { name: 'ann', grants: [{ role: 'viewer', path: '/' }] };
const teamViewer = { name: 'bob', grants: [{ role: 'viewer', path: '/team' }] };
const URL_NODE = `/team/${encodeURIComponent('dubbo://192.0.2.1:20880/Orders?pid=1&1234567890password=planted-secret')}`;

let server, zk, dashboard;

const count = async (user, path = '/') => (await dashboard.call(user, 'top.writes', { path, order: 'bytes' })).value;
const patternsOf = ({ paths }) => paths.map(({ pattern }) => pattern);

/** Follows a topic until `stop` is called. */
function follow(user, name, input) {
  const feed = { state: undefined, stop: undefined };
  feed.stop = dashboard.gate.openTopic({ user, name, input }).value.start(({ value }) => {
    feed.state = value;
  });
  return feed;
}

beforeAll(async () => {
  server = await startServerWithFiles();
  const owner = digestUser('owner');
  zk = openConnection(server.hosts, { sessionTimeout: 60_000, connectTimeout: 60_000, auth: owner.auth });
  for (const path of ['/team', '/other', URL_NODE]) await zk.create(path, null);
  await zk.create('/team/closed', null, { acl: owner.acl });
  await zk.create('/team/closed/hidden-name', Buffer.alloc(5000));
  await zk.create('/team', null).catch(() => {});
  dashboard = await openTestConsole(server.hosts, { files: [server.files] });
}, 180_000);

afterAll(async () => {
  await Promise.all([dashboard?.close(), zk?.close()]);
  await server?.dispose();
});

test('a count has only the writes that the user may see, with their secrets masked', async () => {
  const [all, open, team] = await Promise.all([count(admin), count(viewer), count(teamViewer)]);
  expect(patternsOf(all)[0]).toBe('/team/closed/hidden-name');
  expect(patternsOf(open)).toContain('/other');
  expect([all.pathless.failed, open.pathless.failed, team.pathless]).toEqual([1, 1, null]);
  expect(team.writes).toBe(2);
  expect(JSON.stringify([open, team])).not.toMatch(/closed|hidden-name/);
  expect(JSON.stringify(team)).not.toContain('other');
  expect(JSON.stringify(all)).toContain('Orders');
  expect(JSON.stringify(all)).not.toContain('planted-secret');
  const refused = await dashboard.call(teamViewer, 'top.writes', { path: '/other', order: 'count' });
  expect(refused.status).toBe('denied');
});

test('a session is named by its address', async () => {
  const addressOf = async () => (await count(admin)).identities[zk.session.id].address;
  await expect.poll(addressOf, PATIENT).toMatch(/^127\.0\.0\.1:\d+$/);
});

test('the live figures show clients and other subtrees only with a role on the whole tree', async () => {
  const [whole, team] = [follow(viewer, 'top.load', {}), follow(teamViewer, 'top.load', {})];
  await vi.waitUntil(async () => {
    await zk.setData('/other', Buffer.alloc(100));
    return whole.state?.clients?.some(({ wasWriting }) => wasWriting) && team.state?.transactionsPerSecond > 0;
  }, PATIENT);
  for (const { stop } of [whole, team]) stop();
  expect(whole.state.clients[0].session).toBe(zk.session.id);
  expect(team.state.clients).toBeNull();
  expect(JSON.stringify(team.state)).not.toContain('/other');
});

test('a sample’s watch goes when its viewer leaves', async () => {
  const watchCount = async () => (await watchedPaths(server.port)).filter((path) => path === '/team').length;
  const sample = follow(teamViewer, 'top.sample', { path: '/team', seconds: 300, run: 'a' });
  await expect.poll(watchCount, PATIENT).toBe(1);
  sample.stop();
  await expect.poll(watchCount, PATIENT).toBe(0);
});
