import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, inject, onTestFinished, test, vi } from 'vitest';
import { createConfig } from '@/lib/sdk/config';
import { openConnection } from '@/lib/sdk/write-policy';
import { makeToken } from '../support/api-tokens';
import { runZoodeck, zoodeck } from '../support/command';
import { TestDashboard } from '../support/dashboard';
import { createChroot } from '../support/zookeeper';

const SECRET = 'swordfish';
let dashboard, zk, config, directHosts, editor, viewer;

beforeAll(async () => {
  const server = `127.0.0.1:${inject('zookeeperPort')}`;
  const hosts = server + (await createChroot(server));
  directHosts = server + (await createChroot(server));
  zk = openConnection(hosts, { sessionTimeout: 60_000, connectTimeout: 30_000 });
  config = createConfig(zk);
  dashboard = await TestDashboard.start(['serve', '--zk', hosts]);
  editor = await makeToken(dashboard.dataDir, { name: 'deploy', role: 'editor' });
  viewer = await makeToken(dashboard.dataDir, { role: 'viewer' });
  await vi.waitUntil(async () => (await fetch(`${dashboard.origin}/readyz`)).ok, { timeout: 30_000 });
}, 120_000);

afterAll(() => Promise.all([dashboard.dispose(), zk.close()]));

function start(args, token = editor, url = dashboard.origin) {
  const env = { ...process.env, ZOODECK_API_TOKEN: token };
  return zoodeck(['config', ...args, ...(args.includes('--zk') ? [] : ['--url', url])], { env });
}

async function finish(command, input) {
  command.child.stdin.on('error', () => {}).end(input);
  return { status: await command.exited, out: command.stdout, err: command.stderr };
}

const run = (line, token, input) => finish(start(line.split(' '), token), input);

test('each command prints and exits as it does directly, and the token is the author', {
  timeout: 240_000,
}, async () => {
  const steps = [
    ['put orders - --format properties -m First --json', `# Pool\nsize=1\n404=页\ndb.password=${SECRET}\n`, 0],
    ['put orders - --format json --dry-run', `{"size":"2","db.password":"${SECRET}"}`, 0],
    ['set orders size 3 --json', '', 0],
    ['set orders size 4 --expect stale', '', 3],
    ['diff orders --secrets reveal', '', 0],
    ['rollback orders 1 --json', '', 0],
    ['set orders size 1', '', 0],
    ['copy orders 订单%?#', '', 0],
    ['delete 订单%?# --yes', '', 0],
    ['rollback 订单%?# 1', '', 0],
    ['rename orders shop', '', 0],
    ['get shop --secrets reveal', '', 0],
    ['delete shop --dry-run --json --secrets reveal', '', 0],
    ['unset orders size', '', 1],
  ];
  for (const [line, input, status] of steps) {
    const direct = `${line.replace(' --secrets reveal', '')} --zk ${directHosts}`;
    const [expected, actual] = await Promise.all([run(direct, '', input), run(line, editor, input)]);
    expect(actual, line).toEqual({ ...expected, status });
  }
  const [list, history] = await Promise.all([run('list --json'), run('history shop --json')]);
  expect(JSON.parse(list.out)).toContainEqual({
    name: 'shop',
    path: '/distributeConfigure/cfgFile/shop',
    keyCount: 3,
    denied: false,
  });
  expect(JSON.parse(history.out)).toEqual((await config.history('shop')).releases);
  expect(JSON.parse(history.out)[0].author).toBe('api:deploy (command:test)');
});

test('a mask is printed only when asked for, and is never written back', async () => {
  await config.put('masked', { size: '1', 'db.password': SECRET });
  const [refused, masked, denied, write] = await Promise.all(
    ['get masked', 'get masked --secrets mask', 'get masked --secrets reveal', 'set masked size 2'].map((line) =>
      run(line, viewer),
    ),
  );
  expect(refused).toMatchObject({ status: 2, out: '', err: expect.stringContaining('--secrets reveal') });
  expect(masked).toMatchObject({ status: 0, out: expect.stringContaining('db.password=__zoodeck_masked_') });
  for (const result of [denied, write])
    expect(result).toMatchObject({ status: 1, out: '', err: expect.stringContaining('editor role') });

  expect((await run('put masked - --format properties', editor, masked.out.replace('size=1', 'size=2'))).status).toBe(
    2,
  );
  expect((await config.get('masked')).entries.map(({ value }) => value)).toEqual(['1', SECRET]);
});

test('watch follows a file, and ends when its token is revoked', async () => {
  await config.put('watched', { size: '1' });
  const watch = start(
    ['watch', 'watched', '--secrets', 'reveal'],
    await makeToken(dashboard.dataDir, { name: 'reader' }),
  );
  onTestFinished(() => watch.stop('SIGKILL'));
  await watch.waitForOutput(/"1"/);
  await config.update('watched', { password: SECRET });
  await watch.waitForOutput(/password.*\n/);
  await runZoodeck(['token', 'revoke', 'reader', '--data-dir', dashboard.dataDir]);
  expect(await watch.exited).toBe(1);
  expect(watch.stdout).toBe(`{"size":"1"}\n{"size":"1","password":"${SECRET}"}\n`);
});

test('what cannot work through a dashboard is refused by name, and a redirect is not followed', async () => {
  const requested = [];
  const redirecting = createServer((request, response) => {
    requested.push(request.url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  });
  await once(redirecting.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void redirecting.close());

  const [cache, redirected] = await Promise.all([
    run('watch orders --cache orders.cache'),
    finish(start(['list'], editor, `http://127.0.0.1:${redirecting.address().port}`)),
  ]);
  expect(cache).toMatchObject({ status: 2, err: expect.stringContaining('cannot take --cache') });
  expect(redirected).toMatchObject({ status: 2, err: expect.stringContaining('redirects to /elsewhere') });
  expect(requested).toEqual(['/api/v1/clusters']);
});
