/** Runs the dashboard's long scans (searches and usage counts), and limits the load that they put on ZooKeeper together. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Source, Stop } from '@/lib/live';
import { hasCode, isZoodeckError, ZoodeckError } from '@/lib/model/errors';
import type { TreeScanState } from '@/lib/model/tree/search';
import { type Connection, type MultiReader, retryUntilAnswered, type Session, type TreeReader } from '@/lib/zk';

export const MAX_IN_FLIGHT = 4;
const MAX_STATS_IN_FLIGHT = 500;
const MAX_SCANS = 12;
/** A scan that nobody views is paused and kept this long, so that a page which reconnects carries on. */
const IDLE_SCAN_LIFETIME_MS = 120_000;
const REPORT_INTERVAL_MS = 150;

/** Yields its result so far, often. It is advanced only while somebody views it. */
type ScanFunction<Result> = (zk: MultiReader) => AsyncIterator<Result>;

class TreeScanJob<Result> {
  readonly #viewers = new Set<() => void>();
  readonly #steps: AsyncIterator<Result>;
  #scan: TreeScanState<Result> = { result: undefined, ended: false };
  #unexpectedError: unknown;
  #advancing = false;
  #expiry: NodeJS.Timeout | undefined;
  #report: NodeJS.Timeout | undefined;

  constructor(
    work: ScanFunction<Result>,
    reader: MultiReader,
    private readonly onEnd: () => void,
    private readonly onExpiry: () => void,
  ) {
    this.#steps = work(reader);
  }

  get isIdle(): boolean {
    return this.#viewers.size === 0;
  }

  watch(invalidate: () => void): Stop {
    clearTimeout(this.#expiry);
    this.#viewers.add(invalidate);
    if (!this.#advancing) void this.#advance();
    return () => {
      this.#viewers.delete(invalidate);
      if (this.isIdle) this.#expiry = setTimeout(() => this.discard(), IDLE_SCAN_LIFETIME_MS).unref();
    };
  }

  read(): TreeScanState<Result> {
    if (this.#unexpectedError) throw this.#unexpectedError;
    return this.#scan;
  }

  discard(): void {
    clearTimeout(this.#expiry);
    this.onEnd();
    this.onExpiry();
  }

  async #advance(): Promise<void> {
    this.#advancing = true;
    try {
      while (!this.isIdle && !this.#scan.ended) {
        const step = await this.#steps.next();
        this.#scan = step.done ? { ...this.#scan, ended: true } : { result: step.value, ended: false };
        this.#report ??= setTimeout(() => this.#notify(), REPORT_INTERVAL_MS);
        await yieldToEventLoop();
      }
    } catch (error) {
      this.#scan = { ...this.#scan, ended: true };
      if (isZoodeckError(error)) this.#scan.error = { code: error.code, details: error.details };
      else this.#unexpectedError = error;
    }
    this.#advancing = false;
    if (!this.#scan.ended) return;
    this.onEnd();
    this.#notify();
  }

  #notify(): void {
    clearTimeout(this.#report);
    this.#report = undefined;
    for (const invalidate of this.#viewers) invalidate();
  }
}

export class TreeScanScheduler {
  readonly #jobs = new Map<string, TreeScanJob<unknown>>();
  readonly #limit = pLimit(MAX_IN_FLIGHT);
  readonly #statLimit = pLimit(MAX_STATS_IN_FLIGHT);

  constructor(private readonly zk: Connection | TreeReader) {}

  /** The scan named `key`. Its first viewer starts it, as soon as there is room. */
  source<Result>(key: string, work: ScanFunction<Result>): Source<TreeScanState<Result>> {
    let job: TreeScanJob<Result> | undefined;
    let invalidate = () => {};
    let stop: Stop | undefined;
    return {
      watch(listener) {
        invalidate = listener;
        invalidate();
        return () => stop?.();
      },
      // The scan is joined here rather than in `watch`, because a refused read is tried again.
      read: async () => {
        job ??= this.#findOrStart(key, work);
        stop ??= job.watch(invalidate);
        return job.read();
      },
    };
  }

  #findOrStart<Result>(key: string, work: ScanFunction<Result>): TreeScanJob<Result> {
    const known = this.#jobs.get(key);
    if (known) return known as TreeScanJob<Result>;
    if (this.#jobs.size >= MAX_SCANS) [...this.#jobs.values()].find(({ isIdle }) => isIdle)?.discard();
    if (this.#jobs.size >= MAX_SCANS) throw new ZoodeckError('TOO_MANY_SCANS', { limit: MAX_SCANS });
    const reader = this.#openReader();
    const job = new TreeScanJob(work, reader, reader.close, () => this.#jobs.delete(key));
    this.#jobs.set(key, job);
    return job;
  }

  /** On a server, a scan gets its own session. Replies come in order, so the views would otherwise wait behind megabytes. */
  #openReader(): MultiReader & { close(): void } {
    const { zk } = this;
    if (!('openSession' in zk)) return { multiRead: zk.multiRead.bind(zk), exists: zk.exists.bind(zk), close() {} };
    let current = zk.openSession();
    let isClosed = false;
    const onSession = <Result>(call: (session: Session) => Promise<Result>): Promise<Result> => {
      const session = current;
      return retryUntilAnswered(session, () => call(session)).catch((error: unknown) => {
        if (isClosed || !hasCode(error, 'SESSION_EXPIRED')) throw error;
        if (current === session) current = zk.openSession();
        return onSession(call);
      });
    };
    return {
      multiRead: (ops, { isAtomic } = {}) =>
        onSession((session) => this.#limit(() => session.multiRead(ops, { isAtomic }))),
      exists: (path) => onSession((session) => this.#statLimit(() => session.exists(path))),
      get maxNodeBytes() {
        return current.maxNodeBytes;
      },
      get roundTripMs() {
        // A scan chooses how to read before its session has connected.
        return current.roundTripMs || zk.roundTripMs;
      },
      close() {
        isClosed = true;
        void current.close();
      },
    };
  }
}
