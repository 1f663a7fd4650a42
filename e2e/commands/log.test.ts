import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openConnection } from '@/lib/sdk/write-policy';
import { runZoodeck, zoodeck } from '../support/command';
import { startServerWithFiles } from '../support/history';
import { ScriptedServer } from '../support/scripted-server';
import { newDataDir } from '../support/store';
import { expireSession } from '../support/zookeeper';

/** ZooKeeper allows this character in a name, and a terminal would reverse the text after it. */
const ODD_PATH = '/app/\u202eodd';
const READ_ONLY = [{ scheme: 'world', id: 'anyone', permissions: ['read', 'admin'] }];

let server;
let writer;
let owner;
let changed;

beforeAll(async () => {
  server = await startServerWithFiles();
  const [zk, other] = [0, 1].map(() => openConnection(server.hosts, { connectTimeout: 60_000 }));
  await zk.create('/app', null);
  await zk.create('/app/mode', Buffer.from('size=1\ncolour=blue'));
  changed = await zk.setData('/app/mode', Buffer.from('size=1\ncolour=green'));
  await zk.setAcl('/app/mode', READ_ONLY);
  await zk.delete('/app/mode');
  await other.create(ODD_PATH, Buffer.of(0, 27), { mode: 'ephemeral' });
  await zk.create('/large', Buffer.from('line\n'.repeat(100_000)));
  [writer, owner] = [zk.session.id, other.session.id];
  await expireSession(server.hosts, other.session);
  await Promise.all([zk.close(), other.close()]);
  await server.stop();
}, 180_000);

afterAll(() => server?.dispose());

const log = (...args) => runZoodeck(['log', ...args, '--files', server.files]);
const jsonLog = async (...args) => (await log('--json', ...args)).out.trim().split('\n').map(JSON.parse);

test('it lists the changes of a deleted node with their differences, and says who the session was', async () => {
  const { status, out, err } = await log('/app/mode', '--diff');

  expect(status).toBe(0);
  expect(out).toContain(`${new Date(changed.mtime).toISOString()}  ${changed.mzxid}  ${writer}  setData`);
  expect(out.replace(/^\S+ {2}\S+ {2}\S+ {2}/gm, '').split('\n')).toEqual([
    ...['create   /app/mode  (18 bytes)', '    + size=1', '    + colour=blue'],
    ...['setData  /app/mode  (version 1, 19 bytes)', '      size=1', '    - colour=blue', '    + colour=green'],
    ...['setAcl   /app/mode  (ACL version 1)', '    - world:anyone:cdrwa', '    + world:anyone:ra'],
    ...['delete   /app/mode', '    - size=1', '    - colour=green', ''],
  ]);
  expect(err).toMatch(new RegExp(`^Session ${writer} was opened on server [01] at \\S+, and was closed at \\S+\\.\n$`));
});

test('as JSON, a line is a change, and the filters narrow them', async () => {
  const [one, owned] = await Promise.all([
    jsonLog('-R', '/app', '--since', changed.mzxid, '--until', changed.mzxid, '--data'),
    jsonLog('--session', owner, '--type', 'createSession,delete'),
  ]);

  expect(one).toMatchObject([
    {
      ...{ zxid: changed.mzxid, session: writer, time: changed.mtime, type: 'setData', path: '/app/mode' },
      ...{ before: { data: 'size=1\ncolour=blue' }, after: { data: 'size=1\ncolour=green' } },
    },
  ]);
  expect(owned.map(({ type, path }) => [type, path])).toEqual([
    ['createSession', null],
    ['delete', ODD_PATH],
  ]);
});

test('ZooKeeper’s audit log adds the user and the address', async () => {
  const file = join(newDataDir(), 'zookeeper_audit.log');
  const fields = [`session=${writer}`, 'user=ops,127.0.0.1', 'ip=127.0.0.1', 'operation=delete', 'result=success'];
  writeFileSync(file, `INFO audit.Slf4jAuditLogger: ${fields.join('\t')}\n`);

  const [named, missing] = await Promise.all(
    [file, `${file}.none`].map((path) => log('/app/mode', '--type', 'delete', '--audit-log', path)),
  );

  expect(named.out).toContain('delete   /app/mode  (session of ops at 127.0.0.1)');
  expect(missing.err).toContain(`${file}.none cannot be read`);
});

test('an audit log without entries, and a range that is the wrong way round, are named', async () => {
  const file = join(newDataDir(), 'zookeeper.log');
  writeFileSync(file, 'INFO Started\n');

  const { err } = await log('--audit-log', file, '--since', '1h ago', '--until', '2h ago');

  expect(err).toContain('The audit log names no session.');
  expect(err).toContain('--since is later than --until');
});

test('--since reads no older files than it needs, and misses no change', async () => {
  const scripted = new ScriptedServer(newDataDir());
  for (let round = 0; round < 5; round++) {
    await scripted.snapshot();
    scripted.write(2);
  }
  writeFileSync(join(scripted.files, 'version-2/log.1'), 'This would be reported if it were indexed.');
  const since = new Date(scripted.written[7].time).toISOString();

  const { out, err } = await runZoodeck(['log', '--json', '--since', since, '--files', scripted.files]);

  expect([out.match(/"zxid":"\w+"/g), err]).toEqual([['0x8', '0x9', '0xa'].map((zxid) => `"zxid":"${zxid}"`), '']);
});

test('paths and data cannot act on a terminal', async () => {
  const { out } = await log('-R', '/app', '--session', owner, '--type', 'create', '--data');
  expect(out).toMatch(/ {2}\/app\/\\u202eodd {2}\(2 bytes\)\n {4}\| 00 1b\n$/);
});

test('where nothing matches, it says what the logs cover', async () => {
  expect(await log('/never')).toEqual({ status: 0, out: '', err: expect.stringContaining('were read cover 20') });
});

test('it ends quietly when its reader leaves', async () => {
  const command = zoodeck(['log', '--data', '--files', server.files]);
  command.child.stdout.destroy();
  expect([await command.exited, command.stderr]).toEqual([0, '']);
});
