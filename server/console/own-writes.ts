import { AsyncLocalStorage } from 'node:async_hooks';
import { Listeners, type Stop } from '@/lib/live';
import { type HexId, hexOf } from '@/lib/model/znode';
import type { Write, WriteObserver } from '@/lib/zk';
import type { Requester, WriteRun } from '@/server/store/session-names';

/** Only the latest few sessions can still be writing. */
const MAX_SESSIONS = 64;

/** A transaction that the dashboard has made for a user. The path of a sequential create lacks its number. */
export interface OwnTransaction {
  user: string;
  zxid: HexId;
  writes: readonly Write[];
}

/**
 * Tells which transactions the dashboard made for whom. Users share its sessions, so nothing but the zxid in a write's
 * reply is exact. A write whose reply was lost has no known requester.
 */
export class OwnWrites {
  readonly #current = new AsyncLocalStorage<{ requester: Requester | undefined }>();
  readonly #listeners = new Listeners<[WriteRun]>();
  readonly #transactions = new Listeners<[OwnTransaction]>();
  readonly #lastRuns = new Map<HexId, { requester: Requester; run: WriteRun }>();
  #isFollowed = false;
  #running = 0;

  /** A run is reported again each time that it grows. */
  onRun(listener: (run: WriteRun) => void): Stop {
    this.#isFollowed = true;
    return this.#listeners.add(listener);
  }

  /** It is called before any later reply is handled, and so before a read can show the transaction. */
  onTransaction(listener: (transaction: OwnTransaction) => void): Stop {
    this.#isFollowed = true;
    return this.#transactions.add(listener);
  }

  /** The writes that `work` makes before it settles are this requester's. */
  async during<Result>(requester: Requester, work: () => Promise<Result>): Promise<Result> {
    if (!this.#isFollowed) return work();
    const scope: { requester: Requester | undefined } = { requester };
    this.#running++;
    try {
      return await this.#current.run(scope, work);
    } finally {
      // A timer that the work has started still has this scope.
      scope.requester = undefined;
      // While it is enabled, it slows every promise of the process.
      if (--this.#running === 0) this.#current.disable();
    }
  }

  readonly observe: WriteObserver = (writes) => {
    const requester = this.#current.getStore()?.requester;
    return {
      onApplied: (session, zxid) => {
        if (!requester) return void this.#lastRuns.delete(session);
        this.#extendRun(requester, session, zxid);
        this.#transactions.emit({ user: requester.user, zxid: hexOf(zxid), writes });
      },
      onLost: () => this.#lastRuns.clear(),
    };
  };

  /** A session's replies come in the order of its transactions, so no other write lies between two that follow each other. */
  #extendRun(requester: Requester, session: HexId, zxid: bigint): void {
    const last = this.#lastRuns.get(session);
    const run = { ...requester, session, from: last?.requester === requester ? last.run.from : zxid, to: zxid };
    if (!last && this.#lastRuns.size >= MAX_SESSIONS) this.#lastRuns.clear();
    this.#lastRuns.set(session, { requester, run });
    this.#listeners.emit(run);
  }
}
