/** The files of a real server that has been stopped, for tests that each damage a copy. */
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { dataFilesIn, readWholeTree, startServerWithFiles } from '@/e2e/support/history';
import { openHistory } from '@/lib/admin/history/open-history';
import type { HistoryOptions } from '@/lib/admin/history/types';
import { openConnection } from '@/lib/sdk/write-policy';

const SNAPSHOTS = 6;

/** `/counter` has the data `0`, `1` and so on, and `zxids` says when. */
export function writeFilesOnce() {
  const written = { zxids: [] as string[], newest: {}, copy };
  let server: Awaited<ReturnType<typeof startServerWithFiles>>;

  beforeAll(async () => {
    server = await startServerWithFiles({ settings: { snapCount: 40, preAllocSize: 8 } });
    const zk = openConnection(server.hosts, { connectTimeout: 60_000, sessionTimeout: 120_000 });
    await zk.create('/member', Buffer.from('up'), { mode: 'ephemeral' });
    await zk.multi(['/app', '/app/a', '/app/b'].map((path) => ({ type: 'create', path, data: Buffer.from(path) })));
    written.zxids.push((await zk.create('/counter', Buffer.from('0'))).stat.mzxid);
    const count = async () =>
      written.zxids.push((await zk.setData('/counter', Buffer.from(`${written.zxids.length}`))).mzxid);
    while (dataFilesIn(server.files, 'snapshot').length <= SNAPSHOTS) await count();
    for (let more = 0; more < 5; more++) await count();
    written.newest = await readWholeTree(zk);
    await server.kill();
    await zk.close();
    // A snapshot is begun only after the one before it is complete.
    for (const snapshot of dataFilesIn(server.files, 'snapshot').slice(SNAPSHOTS)) rmSync(snapshot);
  });
  afterAll(() => server?.dispose());

  function copy() {
    const files = temporaryFolder();
    cpSync(server.files, files, { recursive: true, preserveTimestamps: true });
    return { files, logs: dataFilesIn(files, 'log'), snapshots: dataFilesIn(files, 'snapshot') };
  }

  return written;
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'zoodeck-files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function openForTest(folders: string | string[], options?: HistoryOptions) {
  const history = openHistory([folders].flat(), options);
  onTestFinished(() => history.close());
  return history;
}
