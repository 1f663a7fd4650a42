import type { FileLocation } from '../../model/config/locations';
import type { CallOptions, ZooKeeper } from '../../zk';
import type { HistoryEntry } from './history/entry';
import { type LogNode, readEntry, readLog } from './history/log';
import { type KeyAcls, readKeyAcls } from './key-acls';
import { readSnapshot, type Snapshot } from './snapshot';

/** A file together with the end of its history. */
export interface FileState extends KeyAcls {
  location: FileLocation;
  /** Null if the file does not exist. */
  snapshot: Snapshot | null;
  log: LogNode[];
  latest: HistoryEntry | undefined;
}

export async function readFileState(
  zk: ZooKeeper,
  location: FileLocation,
  { signal }: CallOptions = {},
): Promise<FileState> {
  // The file first: a save between the two reads then shows as a history that is ahead, not as an outside change.
  const snapshot = await readSnapshot(zk, location, { signal });
  const [keyAcls, log] = await Promise.all([readKeyAcls(zk, location, snapshot), readLog(zk, location)]);
  return { location, snapshot, ...keyAcls, log, latest: await readEntry(zk, location, log.at(-1)?.number) };
}
