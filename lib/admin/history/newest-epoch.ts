import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { epochOf } from '../zxid';
import { readRecords } from './archive/log-records';
import { newestOfEachFolder, onFile } from './files/data-files';
import { withListedFiles } from './index/file-index';

/** The highest epoch that the files show their server to have reached, or to have promised to a leader. */
export function newestEpochIn(folders: readonly string[]): number {
  return withListedFiles(folders, ({ snapshots, logs }) => {
    let newest = 0;
    for (const { zxid, path } of newestOfEachFolder(snapshots)) {
      const file = join(dirname(path), 'acceptedEpoch');
      const accepted = existsSync(file) ? onFile(file, () => readFileSync(file, 'utf8')).trim() : '';
      newest = Math.max(newest, epochOf(zxid), /^\d{1,9}$/.test(accepted) ? Number(accepted) : 0);
    }
    // A log can go on through a change of leader, so its name does not tell.
    for (const log of newestOfEachFolder(logs)) {
      for (const { zxid } of readRecords(log, () => {})) newest = Math.max(newest, epochOf(zxid));
    }
    return newest;
  });
}
