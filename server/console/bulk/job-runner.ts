import type { Logger } from 'pino';
import { Listeners } from '@/lib/live/listeners';
import { tallyNodes } from '@/lib/model/bulk/path-tally';
import type { BulkJob, BulkProgress, BulkReport } from '@/lib/model/bulk/types';
import { isZoodeckError, ZoodeckError } from '@/lib/model/errors';
import type { OwnWrites } from '../own-writes';
import { releaseMemorySoon } from '../release-memory';

export interface JobControls {
  signal: AbortSignal;
  onProgress(progress: BulkProgress): void;
}

type JobResult = Pick<BulkJob, 'undo'> & { report: BulkReport };

interface TrackedJob {
  job: BulkJob;
  cancel: AbortController;
  ended: Promise<void>;
}

/** How many ended jobs keep their reports. */
const MAX_ENDED_JOBS = 50;

/** Runs jobs, which continue after their request has been answered, whether or not a page is open. */
export class BulkJobRunner {
  readonly changed = new Listeners<[]>();
  readonly #entries = new Map<string, TrackedJob>();
  #isClosed = false;

  constructor(
    private readonly log: Logger,
    private readonly ownWrites: OwnWrites,
    private readonly onEnd: (job: BulkJob, report: BulkReport) => void,
  ) {}

  /** Newest first. */
  get all(): BulkJob[] {
    return [...this.#entries.values()].map(({ job }) => job).reverse();
  }

  find(id: string): BulkJob | undefined {
    return this.#entries.get(id)?.job;
  }

  start(job: BulkJob, work: (controls: JobControls) => Promise<JobResult>): BulkJob {
    const cancel = new AbortController();
    if (this.#isClosed) cancel.abort();
    const update = (change: Partial<BulkJob>) => {
      entry.job = { ...entry.job, ...change };
      this.changed.emit();
    };
    const controls: JobControls = { signal: cancel.signal, onProgress: (progress) => update({ progress }) };
    const ended = this.ownWrites
      .during({ user: job.user, action: `job.${job.kind}` }, () => work(controls))
      .catch((error: unknown): JobResult => ({ report: this.#failed(error) }))
      .then((result) => {
        this.onEnd(job, result.report);
        update(result);
        releaseMemorySoon();
      });
    const entry: TrackedJob = { job, cancel, ended };
    this.#entries.set(job.id, entry);
    for (const { id } of this.all.filter(({ report }) => report).slice(MAX_ENDED_JOBS)) this.#entries.delete(id);
    this.changed.emit();
    return job;
  }

  cancel(id: string): void {
    const entry = this.#entries.get(id);
    if (!entry) throw new ZoodeckError('NO_JOB', {});
    entry.cancel.abort();
  }

  /** Waits for the jobs that are running now. */
  async finished(): Promise<void> {
    await Promise.all([...this.#entries.values()].map(({ ended }) => ended));
  }

  /** Stops every job after its present batch. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { cancel } of this.#entries.values()) cancel.abort();
    await this.finished();
  }

  #failed(error: unknown): BulkReport {
    if (!isZoodeckError(error)) this.log.error({ err: error }, 'unexpected error');
    const { code, details } = isZoodeckError(error) ? error : new ZoodeckError('INTERNAL', {});
    const none = tallyNodes([]);
    return {
      ending: 'stopped',
      error: { code, details },
      done: { created: 0, changed: 0, deleted: 0 },
      raised: 0,
      countersLeft: none,
      gone: 0,
      remaining: none,
      uncertain: none,
      withTemporaryAcl: none,
      isRecoverable: false,
      historyAclNotUpdated: none,
      skipped: {},
    };
  }
}
