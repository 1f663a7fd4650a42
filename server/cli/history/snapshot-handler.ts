/** `zoodeck snapshot`. */
import { assertNewDataDir, type DataFolderSummary, writeDataFolder } from '@/lib/admin/history/data-folder';
import { newestEpochIn } from '@/lib/admin/history/newest-epoch';
import { assertOutputFolder } from '@/lib/admin/history/output-files';
import { pluralize, printNotice } from '../output';
import { type FilesOptions, withPastTree } from './files-options';

interface SnapshotCommandOptions extends FilesOptions {
  endSessions?: boolean;
}

export async function writeSnapshotFolder(dataDir: string, options: SnapshotCommandOptions): Promise<void> {
  const { files, endSessions = false } = options;
  assertOutputFolder(files, dataDir);
  assertNewDataDir(dataDir);
  await withPastTree(options, async (tree) => {
    const summary = await writeDataFolder(dataDir, tree, { newestEpoch: newestEpochIn(files), endSessions });
    const { zxid, time } = tree.position;
    const instant = `as they were after ${zxid}, at ${new Date(time).toISOString()}`;
    printNotice(`Wrote ${pluralize(summary.nodes, 'node')} to ${summary.snapshot}, ${instant}.`);
    for (const advice of adviceOn(summary, endSessions)) printNotice(advice);
  });
}

function* adviceOn({ sessions, ephemerals, containers, ttlNodes }: DataFolderSummary, endSessions: boolean) {
  const owners = `${pluralize(sessions, 'session')} and ${pluralize(ephemerals, 'ephemeral node')}`;
  if (sessions + ephemerals > 0) {
    yield endSessions
      ? `Left out ${owners}.`
      : `Kept ${owners}. A session expires unless its client comes back in time.`;
  }
  if (!endSessions) {
    yield 'If the old servers took later writes, restart their clients before those can reach the new servers, or write the folder with --end-sessions.';
  }
  if (containers > 0) {
    yield `It has ${pluralize(containers, 'container')}. Use ZooKeeper 3.5 or later, since 3.4 takes containers for ephemeral nodes and deletes them.`;
  }
  if (ttlNodes > 0) {
    yield `It has ${pluralize(ttlNodes, 'TTL node')}. Start the servers with -Dzookeeper.extendedTypesEnabled=true, or they delete such nodes.`;
  }
}
