import { Listeners, type Stop } from '@/lib/live';
import { type ErrorInfo, isZoodeckError, ZoodeckError } from '@/lib/model/errors';

/** How long a write waits for another program that has locked the store. */
export const LOCK_WAIT_MS = 10_000;

/** By SQLite's result code. A quota or a file size limit comes as an I/O error. */
const STORE_ERROR_CODES = {
  SQLITE_BUSY: 'STORE_LOCKED',
  SQLITE_FULL: 'STORE_FULL',
  SQLITE_CORRUPT: 'STORE_DAMAGED',
  SQLITE_NOTADB: 'STORE_DAMAGED',
  SQLITE_IOERR: 'STORE_FAILING',
  SQLITE_READONLY: 'STORE_FAILING',
  SQLITE_CANTOPEN: 'STORE_FAILING',
  ENOSPC: 'STORE_FULL',
  EDQUOT: 'STORE_FULL',
} as const;

/** Undefined if the store is not to blame, as for a mistake in a statement or a refusal within a transaction. */
export function storeErrorOf(error: unknown): ZoodeckError | undefined {
  if (isZoodeckError(error)) return error.code.startsWith('STORE_') ? error : undefined;
  if (!(error instanceof Error && 'code' in error)) return undefined;
  // The driver passes some errors on with their extended code, such as SQLITE_IOERR_WRITE.
  const found = Object.entries(STORE_ERROR_CODES).find(([prefix]) => String(error.code).startsWith(prefix));
  return (
    found && new ZoodeckError(found[1], { reason: error.message.replace(/^(SQLITE_\w+: )+/, '') }, { cause: error })
  );
}

/** Whether the store works, going by its latest statements. */
export class StoreHealth {
  #fault: { error: ErrorInfo; since: number } | undefined;
  readonly #listeners = new Listeners<[]>();

  get fault(): { error: ErrorInfo; since: number } | undefined {
    return this.#fault;
  }

  onChange(listener: () => void): Stop {
    return this.#listeners.add(listener);
  }

  /** Names and records a failure of `work` for which the store is to blame. */
  track<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((error: unknown) => {
      const storeError = storeErrorOf(error);
      if (storeError) this.recordFailure(storeError);
      throw storeError ?? error;
    });
  }

  recordFailure({ code, details }: ErrorInfo): void {
    if (this.#isDamaged || this.#fault?.error.code === code) return;
    this.#fault = { error: { code, details }, since: this.#fault?.since ?? Date.now() };
    this.#listeners.emit();
  }

  recordWrite(): void {
    if (!this.#fault || this.#isDamaged) return;
    this.#fault = undefined;
    this.#listeners.emit();
  }

  /** Damage does not heal, however many statements succeed on other pages. */
  get #isDamaged(): boolean {
    return this.#fault?.error.code === 'STORE_DAMAGED';
  }
}
