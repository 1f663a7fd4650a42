import { expect, vi } from 'vitest';
import { serverHas } from '../support/capabilities';
import { test } from '../support/command-fixture';
import { filesOf } from '../support/history';

test('top finds the path and the client that fill the disk, in the files and live', async ({
  privateServer,
  connect,
  run,
}) => {
  const server = await privateServer();
  const zk = await connect({ hosts: server.hosts });
  const { id } = zk.session;
  const write = () => zk.create('/queue/item-', Buffer.alloc(2000), { sequential: true, parents: 'persistent' });
  for (let count = 0; count < 20; count++) await write();
  const top = (...args) => run(['top', ...args, '--zk', server.hosts]);

  const fromFiles = await top('--files', filesOf(server));
  expect(fromFiles).toMatchObject({ status: 0, err: '' });
  expect(fromFiles.out).toMatch(new RegExp(`KiB +20 +/queue/item-\\* +${id} \\(100%\\)`));
  expect(fromFiles.out).toMatch(new RegExp(`${id} +127\\.0\\.0\\.1:\\d+ +/queue/item-\\*`));
  const narrowed = await top(
    '/queue',
    '--files',
    filesOf(server),
    '--since',
    '1h ago',
    '--sort',
    'count',
    '--limit',
    '1',
    '--json',
  );
  expect(JSON.parse(narrowed.out)).toMatchObject({
    writes: 21,
    paths: [{ pattern: '/queue/item-*', path: '/queue', writes: 20, sessions: [{ session: id }] }],
    sessions: [{ session: id, address: expect.stringContaining('127.0.0.1:') }],
    subtrees: [{ pattern: '/queue/item-*', nodes: 20 }],
  });

  // On a stalled machine, a sample can pass between two writes.
  await vi.waitFor(
    async () => {
      let isSampling = true;
      const sampling = top('--seconds', '1').finally(() => {
        isSampling = false;
      });
      while (isSampling) await zk.setData('/queue', Buffer.alloc(500));
      const live = await sampling;
      expect(live.status).toBe(0);
      expect(live.out).toMatch(new RegExp(`yes +[a-z, ]*set data[a-z, ]* +${id} +127\\.0\\.0\\.1:`));
      expect(live.out).toMatch(/OWNED BY\n[\d.]+ \w+ +\d+ +[\d.]+ +0 +0 +\/queue /);
      expect(live.err.includes('Before ZooKeeper 3.6')).toBe(!serverHas('persistentWatches'));
    },
    { timeout: 60_000 },
  );
});

test('top refuses a missing path, and options that do not go together', async ({ run }) => {
  const [missing, since, seconds] = await Promise.all([
    run(['top', '/missing']),
    run(['top', '--since', '1h ago']),
    run(['top', '--files', '.', '--seconds', '5']),
  ]);
  expect(missing).toMatchObject({ status: 1, out: '', err: expect.stringContaining('/missing') });
  expect(since).toMatchObject({ status: 2, err: expect.stringContaining('need --files') });
  expect(seconds).toMatchObject({ status: 2, err: expect.stringContaining('cannot be used with') });
});
