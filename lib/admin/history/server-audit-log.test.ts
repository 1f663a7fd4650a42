import { appendFileSync, mkdirSync, renameSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { temporaryFolder } from '@/e2e/history/written-files';
import { SERVER_AUDIT_LIMITS, ServerAuditLog } from './server-audit-log';

const line = (id, user, ip = '10.0.0.7') =>
  `2027-01-02 03:12:00,001 INFO audit.Slf4jAuditLogger: session=${id}\tuser=${user}\tip=${ip}\toperation=delete\tznode=/a\tresult=success\n`;
const lines = (from, count) => Array.from({ length: count }, (_, index) => line(hex(from + index), 'bulk')).join('');
const hex = (number) => `0x${number.toString(16)}`;

function open(limits) {
  const path = join(temporaryFolder(), 'zookeeper_audit.log');
  const log = new ServerAuditLog([path], { ...SERVER_AUDIT_LIMITS, ...limits });
  const usersOf = async (id) => log.refresh().then(() => log.find(id)?.users);
  return { path, log, usersOf };
}

test('it gives a session’s address and each of its users, but not the server’s own user', async () => {
  const { path, log } = open();
  const ofServer = 'session=0x1\tuser=zookeeper\toperation=ephemeralZNodeDeletionOnSessionCloseOrExpire\tznode=/e\n';
  const inName = line('0x3', '10.0.0.7').replace('/a', '/session=0x4');
  const text = [
    line('0x1', '10.0.0.7'),
    line('0x1', '用户,10.0.0.7'),
    line('0x1', '10.0.0.7,用户,b'),
    ofServer,
    inName,
  ];
  writeFileSync(path, text.join('') + line('0x2', 'ops,CN=app,O=Shop\\, Inc,0:0:0:0:0:0:0:1', '0:0:0:0:0:0:0:1'));
  await log.refresh();
  expect(['0x1', '0x2', '0x3', '0x4'].map((id) => log.find(id))).toEqual([
    { address: '10.0.0.7', users: ['用户', 'b'] },
    { address: '0:0:0:0:0:0:0:1', users: ['ops', 'CN=app,O=Shop\\, Inc'] },
    { address: '10.0.0.7', users: [] },
    undefined,
  ]);
});

test('it waits for the end of a line that is being written', async () => {
  const { path, usersOf } = open();
  const whole = Buffer.from(line('0x1', '用户'));
  const cut = whole.indexOf('用') + 1;
  writeFileSync(path, whole.subarray(0, cut));
  expect(await usersOf('0x1')).toBeUndefined();
  appendFileSync(path, whole.subarray(cut));
  expect(await usersOf('0x1')).toEqual(['用户']);
});

test('it loses nothing to a rotation, whether that renames, empties or compresses the file', async () => {
  const { path, usersOf } = open();
  writeFileSync(`${path}.2.gz`, gzipSync(line('0x1', 'compressed')));
  writeFileSync(path, line('0x2', 'first'));
  expect(await usersOf('0x1')).toEqual(['compressed']);

  appendFileSync(path, line('0x3', 'late'));
  renameSync(path, `${path}.1`);
  expect(await usersOf('0x3')).toEqual(['late']);
  writeFileSync(path, line('0x4', 'new'));
  expect(await usersOf('0x4')).toEqual(['new']);

  truncateSync(path);
  appendFileSync(path, line('0x5', 'longer') + line('0x6', 'than before'));
  expect(await usersOf('0x5')).toEqual(['longer']);
  expect(await usersOf('0x2')).toEqual(['first']);
});

test('of a large log it reads the newest part, and remembers the newest sessions', async () => {
  const { path, log } = open({ bytes: 500 * line('0x1000', 'bulk').length + 9 });
  writeFileSync(`${path}.1`, lines(0x1000, 2000));
  utimesSync(`${path}.1`, 1000, 1000);
  writeFileSync(path, lines(0x2000, 300));
  await log.refresh();
  const isKnown = (number) => log.find(hex(number)) !== undefined;
  expect([0x1000 + 1799, 0x1000 + 1800, 0x2000 + 299].map(isKnown)).toEqual([false, true, true]);

  const few = open({ sessions: 10 });
  writeFileSync(few.path, lines(0x1000, 2000));
  expect([await few.usersOf(hex(0x1000 + 1989)), await few.usersOf(hex(0x1000 + 1990))]).toEqual([undefined, ['bulk']]);
});

test('a file with other bytes and endless lines does no harm', async () => {
  const { path, usersOf } = open({ lineBytes: 1000 });
  writeFileSync(path, Buffer.concat([Buffer.alloc(300_000, 'session=0x1\tuser=\xff\0', 'latin1'), Buffer.from('\n')]));
  appendFileSync(path, line('0x2', 'x'.repeat(900)));
  expect(await usersOf('0x1')).toBeUndefined();
  expect(await usersOf('0x2')).toEqual(['x'.repeat(SERVER_AUDIT_LIMITS.userLength)]);
});

test('a log that cannot be read is named until it can', async () => {
  const { path, log } = open();
  const failures = () => log.refresh().then(() => log.failures.map(({ details }) => details));
  expect(await failures()).toEqual([{ path, reason: 'ENOENT' }]);
  mkdirSync(path);
  expect(await failures()).toEqual([{ path, reason: 'EISDIR' }]);
  renameSync(path, `${path}.d`);
  writeFileSync(path, '');
  expect(await failures()).toEqual([]);
});
