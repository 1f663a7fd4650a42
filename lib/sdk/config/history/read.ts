import type { FileHistory, ReleaseInfo } from '../../../model/config/release';
import { ignore, ZoodeckError } from '../../../model/problems';
import type { ZooKeeper } from '../../../zk';
import type { FileState } from '../file-state';
import { type HistoryEntry, infoOf, omitting } from './entry';
import { readEntry } from './log';
import { externalEntry } from './record';

/** Gives a reader of one file's history. It unpacks each release once, however often it is called. */
export function historyReader(zk: ZooKeeper): (state: FileState) => Promise<FileHistory> {
  let known = new Map<string | undefined, ReleaseInfo>();

  return async (state) => {
    const { location } = state;
    const pending = pendingEntry(state);
    const history: FileHistory = { releases: pending ? [infoOf(pending)] : [], pending: !!pending, unreadable: [] };
    const stillKnown: typeof known = new Map();
    for (const { number, path, stat } of state.log.toReversed()) {
      const info =
        stat && (known.get(stat.czxid) ?? (await readEntry(zk, location, number).then((e) => e && infoOf(e))));
      if (info) stillKnown.set(stat.czxid, info);
      // Unless a save has pruned it since it was listed.
      else if ((await zk.exists(path).catch(ignore('NO_AUTH'))) !== null) history.unreadable.push(number);
    }
    known = stillKnown;
    history.releases.push(...known.values());
    return history;
  };
}

/** A release, recorded or pending, without the values that the file's readers may no longer see. */
export async function findEntry(zk: ZooKeeper, state: FileState, number: number): Promise<HistoryEntry> {
  const pending = pendingEntry(state);
  const isRecorded = state.log.some((node) => node.number === number);
  const entry = isRecorded ? await readEntry(zk, state.location, number) : pending?.number === number && pending;
  if (!entry) throw new ZoodeckError('NO_RELEASE', { name: state.location.name, number });
  return omitting(entry, new Set(state.privateKeys.keys()));
}

/** Without the lock, a save may land between reading the file and reading its history. That is no outside change. */
function pendingEntry(state: FileState): HistoryEntry | undefined {
  const release = state.snapshot?.file.release;
  return release && state.log.some(({ number }) => number === release) ? undefined : externalEntry(state);
}
