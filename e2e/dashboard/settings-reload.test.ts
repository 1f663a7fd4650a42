import { mkdir, mkdtemp, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { runZoodeck } from '../support/command';
import { openSocket, readTopicOnce, send } from '../support/dashboard-client';
import { test } from '../support/fixture';
import { applyFrame, onWholeFrame } from '../support/live-frames';
import { startWithSettings } from '../support/settings';

const [FIRST_TOKEN, SECOND_TOKEN] = ['1', '2'].map((digit) => digit.repeat(32));

async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'zoodeck-reload-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** Follows `/note` as a page does, but does not reconnect. */
async function openView(origin, cookie, cluster) {
  const socket = openSocket(origin, { cookie }, cluster);
  onTestFinished(() => void socket.disconnect());
  let outcome;
  const view = { text: undefined, clusters: undefined, ended: undefined };
  onWholeFrame(socket, (frame, acknowledge) => {
    outcome = applyFrame(outcome, frame);
    view.text = outcome.value && Buffer.from(outcome.value.data).toString();
    acknowledge();
  });
  socket.on('clusters', ({ clusters }) => Object.assign(view, { clusters: clusters.map(({ name }) => name) }));
  socket.on('disconnect', (reason) => Object.assign(view, { ended: reason }));
  socket.emit('subscribe', 1, 'tree.node', { path: '/note' });
  await expect.poll(() => view.text).toBeDefined();
  return view;
}

const auditedReloads = ({ process }) =>
  process.stderr
    .split('\n')
    .filter((line) => line.includes('"action":"settings.reload"') && line.endsWith('}'))
    .map((line) => JSON.parse(line));

/** Runs `change`, and returns the audit entry of the reload that follows. */
async function reloadAfter(dashboard, change) {
  const before = auditedReloads(dashboard).length;
  await change();
  await expect.poll(() => auditedReloads(dashboard).length).toBeGreaterThan(before);
  return auditedReloads(dashboard).at(-1);
}

const reloadWith = (dashboard, settings) =>
  reloadAfter(dashboard, async () => {
    await dashboard.write(settings);
    dashboard.process.child.kill('SIGHUP');
  });

test('users, roles, clusters and masking follow the file, and what is unchanged carries on', async ({ zk, hosts }) => {
  await zk.create('/note', Buffer.from('flavour=mint'));
  const [kept, changed, removed, added] = ['kept', 'changed', 'removed', 'added'].map((name) => ({ name, hosts }));
  const admin = { role: 'admin', users: ['ann'] };
  const dashboard = await startWithSettings({
    clusters: [kept, changed, removed],
    users: [{ name: 'ann' }, { name: 'bob' }, { name: 'cy' }],
    roles: [admin, { role: 'viewer', users: ['bob', 'cy'] }],
  });
  onTestFinished(() => dashboard.dispose());
  const { origin } = dashboard;
  const [ann, bob, cy] = await Promise.all(['ann', 'bob', 'cy'].map((name) => dashboard.cookieOf(name)));
  const read = (cookie, cluster, topic, input = {}) => readTopicOnce(origin, { cookie }, topic, input, cluster);
  const sessionOf = async (cluster) => (await read(ann, cluster, 'tree.ownSession')).value.id;
  await expect.poll(() => sessionOf('kept')).toBeDefined();
  const session = await sessionOf('kept');
  const [inKept, inChanged, inRemoved, ofBob, ofCy] = await Promise.all([
    ...['kept', 'changed', 'removed'].map((cluster) => openView(origin, ann, cluster)),
    ...[bob, cy].map((cookie) => openView(origin, cookie, 'kept')),
  ]);

  const next = {
    clusters: [kept, { ...changed, readOnly: true }, added],
    users: [{ name: 'ann' }, { name: 'bob' }, { name: 'dee' }],
    roles: [admin, { role: 'viewer', users: ['bob'], path: '/other' }],
  };
  expect(await reloadWith(dashboard, next)).toMatchObject({ outcome: 'ok', subject: 'clusters, users, roles' });
  await expect.poll(() => ofCy.ended).toBe('io server disconnect');
  await expect
    .poll(() => [inChanged, inRemoved, ofBob].map(({ ended }) => ended))
    .toEqual(Array(3).fill('transport close'));
  await zk.setData('/note', Buffer.from('flavour=lime'), 0);
  await expect.poll(() => inKept).toEqual({ text: 'flavour=lime', clusters: ['kept', 'changed', 'added'] });

  expect((await read(bob, 'kept', 'tree.node', { path: '/note' })).error.code).toBe('NOT_A_VIEWER');
  expect((await read(ann, 'removed', 'cluster.status')).error.code).toBe('NO_CLUSTER');
  expect((await read(ann, 'changed', 'cluster.status')).value.rights.readOnly).toBe(true);
  expect((await openView(origin, ann, 'added')).text).toBe('flavour=lime');
  await expect(dashboard.cookieOf('dee')).resolves.toContain('zoodeck-session');

  await reloadWith(dashboard, { ...next, secrets: { mask: ['flavour'] } });
  await expect.poll(() => inKept.ended).toBe('transport close');
  expect((await openView(origin, ann, 'kept')).text).not.toContain('lime');
  expect(await sessionOf('kept')).toBe(session);
  expect(dashboard.process.stderr).not.toMatch(/unexpected error|did not close/);
});

test('a refused file changes nothing and is reported, and a renamed or relinked file is noticed', async ({ hosts }) => {
  // Kubernetes mounts each file as a link into `..data`, which is a link that it swaps.
  const mount = await temporaryFolder();
  async function mountToken(token) {
    await mkdir(join(mount, token));
    await writeFile(join(mount, token, 'token'), token);
    await symlink(token, join(mount, '..data_tmp'));
    await rename(join(mount, '..data_tmp'), join(mount, '..data'));
  }
  await mountToken(FIRST_TOKEN);
  await symlink('..data/token', join(mount, 'token'));
  const settings = {
    metricsToken: { file: join(mount, 'token') },
    clusters: [{ name: 'main', hosts }],
    users: [{ name: 'ann' }],
    roles: [{ role: 'admin', users: ['ann'] }],
  };
  const dashboard = await startWithSettings(settings);
  onTestFinished(() => dashboard.dispose());
  const { origin, file } = dashboard;
  const [good, cookie] = [await readFile(file, 'utf8'), await dashboard.cookieOf('ann')];
  const scrape = (token) => send(`${origin}/metrics`, { authorization: `Bearer ${token}` });
  const failure = async () => (await readTopicOnce(origin, { cookie }, 'settings.status', {})).value.failure;

  const sasl = { user: 'zoodeck', password: 'hunter2' };
  const refusal = await reloadWith(dashboard, { ...settings, clusters: [{ name: 'main', hosts, sasl }] });
  expect(refusal).toMatchObject({ outcome: 'invalid', problem: 'SETTINGS_INVALID' });
  const mistake = 'clusters[0].sasl.password: Write {env: NAME} or {file: PATH}';
  expect((await failure()).details.mistakes).toContain(mistake);
  expect(dashboard.process.stderr).toContain(mistake);
  expect(dashboard.process.stderr).not.toContain('hunter2');
  expect((await scrape(FIRST_TOKEN)).body).toContain('zoodeck_settings_reload_ok{cluster="main"} 0');

  await reloadWith(dashboard, { ...settings, basePath: '/zk', users: [{ name: 'bob' }], roles: [] });
  await expect.poll(failure).toEqual({ code: 'SETTINGS_NEED_RESTART', details: { keys: 'basePath' } });
  await reloadWith(dashboard, { clusters: settings.clusters });
  await expect.poll(failure).toMatchObject({ code: 'SETTINGS_NEED_RESTART', details: { variant: 'noSignIn' } });

  await writeFile(join(dirname(file), 'saved'), good);
  await rename(join(dirname(file), 'saved'), file);
  await expect.poll(failure).toBeUndefined();
  await mountToken(SECOND_TOKEN);
  await expect.poll(async () => (await scrape(SECOND_TOKEN)).body).toContain('settings_reload_ok{cluster="main"} 1');
  expect((await scrape(FIRST_TOKEN)).status).toBe(401);
});

test('check-config says what a file holds or what is wrong with it, and prints no secret', async () => {
  const file = join(await temporaryFolder(), 'zoodeck.yaml');
  async function check(cluster) {
    await writeFile(file, `version: 1\nclusters:\n  - { name: main, hosts: "127.0.0.1:1", ${cluster} }\n`);
    const result = await runZoodeck(['check-config', file], { SECRET: '-----BEGIN hunter2' });
    expect(result.out + result.err).not.toContain('hunter2');
    return result;
  }
  expect(await check('sasl: { user: a, password: { env: SECRET } }')).toMatchObject({
    status: 0,
    out: expect.stringContaining('is valid.\nClusters: main\n'),
  });
  expect(await check('tls: { ca: { env: SECRET } }')).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringMatching(/clusters\[0\]: .*PEM/),
  });
});
