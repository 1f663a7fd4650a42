import { expect, onTestFinished } from 'vitest';
import { runZoodeck } from '../support/command';
import { readTopicOnce, send, sendCommand } from '../support/dashboard-client';
import { test } from '../support/fixture';
import { runOnPostgres } from '../support/postgres';
import { secret, startWithSettings } from '../support/settings';
import { newPostgresUrl } from '../support/store';
import { startRelay } from '../support/tcp-relay';
import { FILES } from '../support/use-cases/team-data';

test('records move to PostgreSQL and follow the cluster to other hosts, and an outage loses no audit entry', async ({
  zk,
  hosts,
  proxy,
}) => {
  const url = await newPostgresUrl();
  const relay = await startRelay(url);
  const dashboard = await startWithSettings({ clusters: [{ name: 'prod', hosts }] });
  onTestFinished(() => dashboard.dispose());
  const headers = { cookie: await dashboard.signIn(), origin: dashboard.origin };
  const statusOf = async (path) => (await send(dashboard.origin + path, headers)).status;
  const command = async (name, input) => (await sendCommand(dashboard.origin, headers, name, input)).body;
  const topic = (name) => readTopicOnce(dashboard.origin, headers, name, {});
  const { stat } = await zk.create('/note', Buffer.from('old'));
  await expect.poll(() => statusOf('/readyz')).toBe(200);
  await command('tree.delete', { path: '/note', base: stat });

  await dashboard.stop();
  await dashboard.write({ store: { url: secret(relay.url) }, clusters: [{ name: 'prod', hosts: proxy.hosts }] });
  const migrate = () =>
    runZoodeck(['store', 'migrate', '--config', dashboard.file, '--data-dir', dashboard.dataDir], dashboard.env);
  expect(await migrate()).toMatchObject({ status: 0, out: expect.stringMatching(/^undo_changes +1$/m) });
  await dashboard.start();
  await expect.poll(() => statusOf('/readyz')).toBe(200);
  expect((await topic('undo.recent')).value).toMatchObject([{ paths: ['/note'], state: 'ready' }]);

  relay.refuse();
  await expect.poll(async () => (await topic('store.status')).value.fault?.error.code).toBe('STORE_UNAVAILABLE');
  expect([await statusOf('/readyz'), await statusOf('/')]).toEqual([200, 200]);
  const document = { entries: [{ key: 'size', value: '1' }] };
  await command('config.save', { path: `${FILES}/app`, document, expect: null, message: '' });

  relay.heal();
  await expect
    .poll(() =>
      runOnPostgres(url, "SELECT action FROM audit_entries WHERE outcome = 'ok' AND cluster = 'prod' ORDER BY id"),
    )
    .toEqual([{ action: 'tree.delete' }, { action: 'config.save' }]);

  relay.refuse();
  await dashboard.stop();
  await dashboard.start();
  await expect.poll(() => dashboard.process.stderr).toMatch(/STORE_UNAVAILABLE.*the store is failing/);
  expect([await statusOf('/healthz'), await statusOf('/readyz')]).toEqual([200, 503]);
  relay.heal();
  await expect.poll(() => statusOf('/readyz')).toBe(200);
  expect(dashboard.process.stderr).not.toContain(new URL(url).password);
});
