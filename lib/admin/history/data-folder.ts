/** Writes a `dataDir` from which a ZooKeeper server starts with a past tree. */
import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { ZoodeckError } from '../../model/errors';
import { joinPath } from '../../model/paths';
import { zxidFrom } from '../zxid';
import { createPrivateFolder, isTemporaryName, renameDurably, temporaryPathOf, writeDurably } from './output-files';
import { writeSnapshot } from './snapshot-writer';
import type { PastNode, PastTree } from './types';

const VERSION_FOLDER = 'version-2';
const CONFIG_NODE = '/zookeeper/config';
/** What a folder may have that is ready for a server, but has never had one. */
const HARMLESS_NAMES = ['myid', 'lost+found'];

export interface DataFolderOptions {
  /** The newest epoch that the old servers are known to have reached. An ensemble carries on in the one after it. */
  newestEpoch: number;
  /** Leaves out the sessions and their ephemeral nodes, and starts at a zxid that no client has seen. */
  endSessions?: boolean | undefined;
}

export interface DataFolderSummary {
  snapshot: string;
  nodes: number;
  sessions: number;
  ephemerals: number;
  containers: number;
  ttlNodes: number;
}

export function assertNewDataDir(dataDir: string): void {
  // A server that finds no files in its own `version-2` starts with an empty tree.
  const absolute = resolve(dataDir);
  if (basename(absolute) === VERSION_FOLDER) {
    throw new ZoodeckError('DATA_FOLDER_NESTED', { path: dataDir, dataDir: dirname(absolute) });
  }
  const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);
  const isData = (name: string) =>
    name === VERSION_FOLDER
      ? namesIn(join(dataDir, name)).length > 0
      : !HARMLESS_NAMES.includes(name) && !isTemporaryName(name);
  if (namesIn(dataDir).some(isData)) throw new ZoodeckError('DATA_FOLDER_NOT_EMPTY', { path: dataDir });
}

/** The files appear all at once, so a kill cannot leave a folder from which a server would start with part of them. */
export async function writeDataFolder(
  dataDir: string,
  tree: PastTree,
  { newestEpoch, endSessions = false }: DataFolderOptions,
): Promise<DataFolderSummary> {
  assertNewDataDir(dataDir);
  const epoch = endSessions ? newestEpoch + 1 : newestEpoch;
  const name = `snapshot.${(endSessions ? zxidFrom(epoch, 0) : BigInt(tree.position.zxid)).toString(16)}`;
  const sessions = tree.sessions();
  const counts = { nodes: 0, sessions: sessions.size, ephemerals: 0, containers: 0, ttlNodes: 0 };

  function* nodes(): Generator<[string, PastNode]> {
    for (const [path, node] of parentsFirst(tree)) {
      if (node.stat.ephemeralOwner) counts.ephemerals++;
      if (node.stat.ephemeralOwner && endSessions) continue;
      counts.nodes++;
      if (node.isContainer) counts.containers++;
      if (node.ttl !== undefined) counts.ttlNodes++;
      // A member of an ensemble fills it in as it starts. A standalone server would keep the old addresses, and
      // clients such as Curator would follow them.
      yield [path, path === CONFIG_NODE ? { ...node, data: Buffer.alloc(0) } : node];
    }
  }

  const folder = join(dataDir, VERSION_FOLDER);
  const temporary = temporaryPathOf(folder);
  await createPrivateFolder(dataDir);
  await rm(temporary, { recursive: true, force: true });
  try {
    await createPrivateFolder(temporary);
    await writeSnapshot(join(temporary, name), { sessions: endSessions ? new Map() : sessions, nodes: nodes() });
    for (const file of ['acceptedEpoch', 'currentEpoch'])
      await writeDurably(join(temporary, file), Buffer.from(`${epoch}`));
    // It fails if a server has put files there meanwhile.
    await renameDurably(temporary, folder);
  } finally {
    await rm(temporary, { recursive: true, force: true });
  }
  return { snapshot: join(folder, name), ...counts };
}

function* parentsFirst(tree: PastTree): Generator<[string, PastNode]> {
  const pending = ['/'];
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    const node = tree.nodeAt(path);
    if (!node) continue;
    yield [path, node];
    if (node.stat.numChildren > 0) for (const name of tree.childrenOf(path)) pending.push(joinPath(path, name));
  }
}
