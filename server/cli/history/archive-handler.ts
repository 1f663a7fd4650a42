/** `zoodeck archive`. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type ArchivePass, type Archiver, openArchiver } from '@/lib/admin/history/archive/archiver';
import { describeError, type ErrorInfo, hasCode } from '@/lib/model/errors';
import { onInterrupt } from '../follow-until-interrupted';
import { pluralize, printNotice } from '../output';

interface ArchiveCommandOptions {
  files: string[];
  to: string;
  keep?: number;
  interval: number;
  once?: boolean;
}

export async function runArchiver({ files, to, keep, interval, once }: ArchiveCommandOptions): Promise<void> {
  const stopping = new AbortController();
  if (!once) onInterrupt(() => stopping.abort());
  // A write past a file size limit must only fail. Without a listener, the one of proper-lockfile would end the process.
  process.on('SIGXFSZ', () => {});

  const notices = new LastingNotices();
  const onNote = (note: ErrorInfo) => notices.print(describeError(note));
  const archiver = await openArchiver({ source: files, archive: to, keepMs: keep, onNote });
  try {
    if (once) return printNotice(describePass(await archiver.runPass()));
    await keepArchiving(archiver, notices, interval, stopping.signal);
  } finally {
    await archiver.close();
  }
}

/** It outlasts a full disk and a folder that is gone for a while. One more pass follows the signal to stop. */
async function keepArchiving(archiver: Archiver, notices: LastingNotices, intervalMs: number, stop: AbortSignal) {
  for (let isUpToDate = false; ; await sleep(intervalMs, undefined, { signal: stop }).catch(() => {})) {
    const isLast = stop.aborted;
    try {
      const pass = await archiver.runPass();
      if (!isUpToDate) printNotice(`${describePass(pass)} Following the server’s files.`);
      isUpToDate = true;
    } catch (error) {
      if (isLast || !hasCode(error, 'ARCHIVE_NOT_WRITABLE', 'HISTORY_UNREADABLE', 'HISTORY_NO_FILES')) throw error;
      notices.print(`${error.message} Trying again.`);
      isUpToDate = false;
    }
    if (isLast) return;
    notices.endPass();
  }
}

function describePass({ transactions, snapshots, zxid }: ArchivePass): string {
  const copied = `Copied ${pluralize(transactions, 'transaction')} and ${pluralize(snapshots, 'snapshot')}.`;
  return zxid ? `${copied} The archive’s last transaction is ${zxid}.` : copied;
}

/** Prints a notice once for as long as every pass repeats it. */
class LastingNotices {
  #earlier = new Set<string>();
  #current = new Set<string>();

  print(text: string): void {
    if (!this.#earlier.has(text) && !this.#current.has(text)) printNotice(text);
    this.#current.add(text);
  }

  endPass(): void {
    [this.#earlier, this.#current] = [this.#current, new Set()];
  }
}
