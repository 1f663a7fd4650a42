import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { serverHas } from '@/e2e/support/capabilities';
import { dataFilesIn, startServerWithFiles } from '@/e2e/support/history';
import { openConnection } from '@/lib/sdk/write-policy';
import { openForTest } from './written-files';

/** The files of a server in which an ephemeral node is older than every log, and then goes with its session. */
async function filesWithOldEphemeral(settings) {
  const server = await startServerWithFiles({ settings: { snapCount: 20, ...settings } });
  onTestFinished(() => server.dispose());
  const zk = openConnection(server.hosts, { connectTimeout: 60_000, sessionTimeout: 120_000 });
  await zk.create('/counter', null);
  await zk.create('/member', null, { mode: 'ephemeral' });
  while (dataFilesIn(server.files, 'snapshot').length < 5) await zk.setData('/counter', null);
  await zk.close();
  await expect.poll(() => [...openForTest(server.files).changes({ types: ['delete'] })]).toHaveLength(1);
  for (const file of [dataFilesIn(server.files, 'log')[0], ...dataFilesIn(server.files, 'snapshot').slice(0, 2)]) {
    rmSync(file);
  }
  return server.files;
}

const typesIn = (files) =>
  [...openForTest(files, { changesOnly: true }).changes({ path: '/member' })].map(({ type }) => type);

test.runIf(serverHas('digests'))('changes are listed without reading a snapshot, and no tree is made up', async () => {
  const files = await filesWithOldEphemeral({});
  const history = openForTest(files, { changesOnly: true });
  expect(typesIn(files)).toEqual(['delete']);
  expect(history.coverage().trees).toEqual([]);
  expect(() => history.treeAt()).toThrow(expect.objectContaining({ code: 'HISTORY_NOT_COVERED' }));
});

test('the snapshot is read after all if the end of a session does not list its nodes', async () => {
  expect(typesIn(await filesWithOldEphemeral({ 'closeSessionTxn.enabled': false }))).toEqual(['delete']);
});
