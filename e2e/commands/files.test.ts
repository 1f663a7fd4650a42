/** The reading commands with `--files`. */
import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openConnection } from '@/lib/sdk/write-policy';
import { runZoodeck } from '../support/command';
import { startServerWithFiles } from '../support/history';
import { writeNodes } from '../support/nodes';

const READS = [
  ['ls', '/app'],
  ['ls', '-R', '--json', '/app'],
  ['get', '/app/mode'],
  ['stat', '/app'],
  ['find', '--json', '/app', 'blue'],
  ['export', '/app'],
];

let server;
let blue;
let live;
let joined;

beforeAll(async () => {
  server = await startServerWithFiles();
  const zk = openConnection(server.hosts, { connectTimeout: 60_000 });
  await writeNodes(zk, '/app', { 'db/host': 'h', gone: '' });
  blue = (await zk.create('/app/mode', Buffer.from('blue'))).stat.mzxid;
  live = await Promise.all(READS.map((args) => runZoodeck([...args, '--zk', server.hosts])));
  await zk.setData('/app/mode', Buffer.from('green'));
  await zk.delete('/app/gone');
  await writeNodes(zk, '/patroni', { initialize: '1', config: '{"loop_wait":0.001}', members: '' });
  joined = (await zk.create('/patroni/members/new', Buffer.from('{"state":"stopped","role":"uninitialized"}'))).stat;
  const { ctime } = await zk.exists('/patroni/members/new');
  while ((await zk.setData('/app', null)).mtime < ctime + 2);
  await zk.close();
  await server.stop();
}, 180_000);

afterAll(() => server?.dispose());

test('at a past instant they print what they printed then', async () => {
  const past = await Promise.all(READS.map((args) => runZoodeck([...args, '--files', server.files, '--at', blue])));

  expect(live.map(({ status }) => status)).toEqual(READS.map(() => 0));
  expect(past).toEqual(live);
});

test('they give the newest state by default, and do not connect to the cluster that the environment names', async () => {
  let connections = 0;
  const cluster = createServer((socket) => socket.destroy(void connections++));
  await new Promise((resolve) => cluster.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void cluster.close());

  const result = await runZoodeck(['get', '/app/mode', '--files', server.files], {
    ZOODECK_ZK: `127.0.0.1:${cluster.address().port}/chroot`,
  });

  expect(result).toEqual({ status: 0, out: 'green', err: '' });
  expect(connections).toBe(0);
});

test('a system’s ages count from the instant', async () => {
  const systemsAt = async (...at) => (await runZoodeck(['systems', '--json', '--files', server.files, ...at])).out;
  const [then, later] = await Promise.all([systemsAt('--at', joined.czxid), systemsAt()]);

  // A new member may call itself stopped for two of Patroni's loops.
  expect(then).toContain('"kind":"patroni"');
  expect(then).not.toContain('stoppedMember');
  expect(later).toContain('stoppedMember');
});

test('a note goes to standard error', async () => {
  const { out, err } = await runZoodeck(['get', '/app/mode', '--files', server.files, '--at', 'now']);
  expect([out, err]).toEqual(['green', expect.stringContaining('The last transaction in the files is')]);
});

test.each([
  [['--at', '0x1', '--zk', '127.0.0.1:1'], '--at needs --files'],
  [['--files', '.', '--watch'], '--watch cannot be used with --files'],
  [['--files', '.', '--zk', '127.0.0.1:1'], 'either --zk or --files'],
  [['--files', '.', '--at', 'yesterday-ish'], 'is not an instant'],
  [[], '--zk'],
])('ls %j is refused', async (args, reason) => {
  expect(await runZoodeck(['ls', '/', ...args])).toEqual({ status: 2, out: '', err: expect.stringContaining(reason) });
});
