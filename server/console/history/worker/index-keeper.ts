import { openHistory } from '@/lib/admin/history/open-history';
import { hasCode, isZoodeckError } from '@/lib/model/errors';
import { releaseMemorySoon } from '../../release-memory';
import { type IndexedHistory, PastTrees } from './indexed-history';
import type { IndexSettings, IndexStatus } from './protocol';

const POLL_MS = 500;
const PROGRESS_MS = 100;
/** Polling, and trying again after a failure, take at most one part in this many of the time. */
const REST_FACTOR = 20;
const MAX_REST_MS = 60_000;
/** The digest is checked once no task has come for a moment, since it holds up those behind it. */
const DIGEST_DELAY_MS = { idle: 300, longest: 30_000 };

/** Keeps an index of the files up to date: through the server's writes and purges, and through failures. */
export class IndexKeeper {
  #history: IndexedHistory | undefined;
  #failure: { error: unknown; retryAt: number } | undefined;
  #lastReport = '';
  #digestCheck: { timer: NodeJS.Timeout; dueAt: number } | undefined;

  constructor(
    private readonly settings: IndexSettings,
    private readonly report: (status: IndexStatus) => void,
  ) {
    this.#poll();
  }

  /** Throws what keeps the files from being read. */
  use<Result>(refreshes: boolean, task: (history: IndexedHistory) => Result): Result {
    if (refreshes || !this.#history) this.#refresh();
    if (!this.#history) throw this.#failure?.error;
    if (this.#digestCheck && performance.now() < this.#digestCheck.dueAt) this.#digestCheck.timer.refresh();
    try {
      return task(this.#history);
    } finally {
      // A task may have checked a digest.
      this.#reportCoverage();
    }
  }

  #poll(): void {
    const startedAt = performance.now();
    const hasIndexed = this.#refresh();
    this.#reportCoverage();
    setTimeout(() => this.#poll(), hasIndexed ? POLL_MS : Math.max(POLL_MS, restAfter(startedAt)));
  }

  /** Returns whether it has read all the files again. */
  #refresh(): boolean {
    const startedAt = performance.now();
    if (this.#failure && startedAt < this.#failure.retryAt) return false;
    try {
      if (this.#history && this.#history.refresh() !== 'stale') return false;
      this.#close();
      this.#open();
      this.#failure = undefined;
      return true;
    } catch (error) {
      // Anything else is a bug, or a lack of memory, and ends the thread.
      if (!isZoodeckError(error)) throw error;
      this.#close();
      this.#failure = { error, retryAt: performance.now() + restAfter(startedAt) };
      this.#reportOnce({ state: 'failed', error: { code: error.code, details: error.details } });
      return false;
    }
  }

  #open(): void {
    const { folders, chroot, maxTransactions } = this.settings;
    // A small history is read before anyone could see that it was being read.
    let reportedAt = performance.now();
    const onProgress = (indexed: number) => {
      if (performance.now() - reportedAt < PROGRESS_MS) return;
      reportedAt = performance.now();
      this.#reportOnce({ state: 'indexing', indexed });
    };
    const history = openHistory(folders, { chroot, maxTransactions, onProgress });
    const trees = new PastTrees(history, this.settings);
    this.#history = Object.assign(history, { trees });
    const timer = setTimeout(() => this.#checkNewestDigest(trees), DIGEST_DELAY_MS.idle);
    this.#digestCheck = { timer, dueAt: performance.now() + DIGEST_DELAY_MS.longest };
    releaseMemorySoon();
  }

  #checkNewestDigest(trees: PastTrees): void {
    this.#digestCheck = undefined;
    try {
      trees.checkDigest(trees.at());
    } catch (error) {
      if (!hasCode(error, 'HISTORY_NOT_COVERED', 'HISTORY_UNREADABLE')) throw error;
    }
    this.#reportCoverage();
  }

  #close(): void {
    clearTimeout(this.#digestCheck?.timer);
    this.#digestCheck = undefined;
    this.#history?.trees.close();
    this.#history?.close();
    this.#history = undefined;
  }

  #reportCoverage(): void {
    const history = this.#history;
    if (history)
      this.#reportOnce({ state: 'ready', coverage: { ...history.coverage(), notes: history.trees.notes() } });
  }

  #reportOnce(status: IndexStatus): void {
    const text = JSON.stringify(status);
    if (text !== this.#lastReport) this.report(status);
    this.#lastReport = text;
  }
}

function restAfter(startedAt: number): number {
  return Math.min((performance.now() - startedAt) * REST_FACTOR, MAX_REST_MS);
}
