/** Two consoles on one PostgreSQL. */
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { FULL_ACCESS } from '@/lib/model/access';
import { openConsole } from '@/server/console/open-console';
import { test } from '../support/fixture';
import { newDataDir, newPostgresUrl, openTestStore } from '../support/store';
import { startRelay } from '../support/tcp-relay';
import { until } from '../support/use-cases/system-console';

const user = { name: 'ann', grants: FULL_ACCESS };
const join = (zk, host) => zk.create(`/scp/${host}`, Buffer.from(host), { parents: 'persistent' });

async function startReplica(hosts, url) {
  const cleanUps = [];
  const close = async () => {
    for (const cleanUp of cleanUps.splice(0)) await cleanUp();
  };
  const cluster = {
    ...{ id: 'main', name: 'main', hosts, readOnly: false, sessionTimeout: 30_000, connectTimeout: 30_000 },
    ...{ configRoots: [], lockRoots: [], slotCounts: new Map() },
  };
  const { gate } = await openConsole({
    ...{ clusters: [cluster], dataDir: newDataDir(), store: { url } },
    ...{ log: pino({ level: 'silent' }), onShutdown: (cleanUp) => cleanUps.unshift(cleanUp) },
  });
  onTestFinished(close);

  /** Returns a function that gives what an open page shows. It reads nothing by itself. */
  function follow(name, input = {}) {
    let latest;
    const stop = gate.openTopic({ user, name, input }).value.start((outcome) => (latest = outcome.value ?? latest));
    cleanUps.unshift(stop);
    return () => latest;
  }
  const activity = follow('activity.latest', { limit: 100 });
  const events = (kind) =>
    (activity()?.entries ?? [])
      .filter((entry) => entry.kind === kind)
      .map(({ event }) => event)
      .reverse();
  const run = async (name, input) => expect(await gate.command({ user, name, input })).toMatchObject({ status: 'ok' });
  return { follow, activity, events, run, close, joined: () => events('service').map(({ address }) => address) };
}

/** The first is the recorder, and reaches the database through `relay`. */
async function startPair(hosts) {
  const url = await newPostgresUrl();
  const [relay, store] = [await startRelay(url), await openTestStore({ url })];
  const first = await startReplica(hosts, relay.url);
  await until(() => store.recorder.area('main', 'services').wasSeen()).toBe(true);
  return { first, second: await startReplica(hosts, url), relay, store };
}

test('activity, pins and dismissals show on the other replica’s open pages', async ({ zk, hosts }) => {
  const service = { path: '/services/old', kind: 'noInstance', subject: '/services/old' };
  await zk.ensurePath(service.path);
  await zk.create('/app', Buffer.from('old'));
  const { first, second } = await startPair(hosts);
  const [pins, dismissed] = [first.follow('activity.pins'), first.follow('problems.dismissed')];
  const versions = second.follow('pinHistory.node', { path: '/app' });
  const services = second.follow('overview.services');

  await second.run('activity.pin', { path: '/app', keepValues: true });
  await until(pins).toMatchObject([{ path: '/app', user: 'ann' }]);
  await zk.setData('/app', Buffer.from('new'));
  await until(() => second.events('node')).toHaveLength(1);
  await until(() => versions()?.changes).toHaveLength(2);
  await second.run('activity.unpin', { path: '/app' });
  await until(pins).toEqual([]);

  await until(() => services()?.problems).toHaveLength(1);
  await second.run('problems.dismiss', service);
  await until(dismissed).toMatchObject([service]);
  await first.run('problems.undoDismissal', service);
  await until(() => services().problems).toHaveLength(1);
});

test('a recorder that falls silent is replaced, adds nothing when it returns, and can take over again', {
  timeout: 180_000,
}, async ({ zk, hosts }) => {
  const { first, second, relay, store } = await startPair(hosts);
  await join(zk, 'a');
  await until(second.joined).toEqual(['a']);

  // The first still hears ZooKeeper, so it has an entry of its own waiting.
  relay.silence();
  await join(zk, 'b');
  await until(second.joined).toEqual(['a', 'b']);
  const { owner } = await store.recorder.current('main');

  relay.heal();
  await join(zk, 'c');
  await until(() => first.joined().includes('c') && !first.activity().error).toBe(true);
  expect(first.joined()).toEqual(['a', 'b', 'c']);
  expect((await store.recorder.current('main')).owner).toBe(owner);

  await second.close();
  await join(zk, 'd');
  await until(first.joined).toEqual(['a', 'b', 'c', 'd']);
  await until(() => first.events('gap').map(({ reason }) => reason)).toEqual(['crashed', 'stopped']);
});
