import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { type Client, createClient, type InValue, type Transaction } from '@libsql/client/sqlite3';
import pLimit from 'p-limit';
import { hasCode, ZoodeckError } from '@/lib/model/errors';
import type { Engine, RunStatement, Work } from './engine';
import { LOCK_WAIT_MS, StoreHealth, storeErrorOf } from './health';
import { applyMigrations, type Migration } from './schema';

const LOCK_RETRY_MS = 25;
/** A lock that is held for longer is no ordinary write by another dashboard, and counts as a failure. */
const ORDINARY_LOCK_MS = 2000;
/**
 * How long a read waits for a lock. It blocks the thread that serves the pages, but happens only during recovery from a
 * crash.
 */
const READ_WAIT_MS = 1000;

export const storeFileIn = (dataDir: string) => join(dataDir, 'zoodeck.db');

export async function openSqlite(dataDir: string, migrations: readonly Migration[]): Promise<Engine> {
  const file = storeFileIn(dataDir);
  let engine: SqliteEngine | undefined;
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    // It holds copies of node data. SQLite gives its journal files the same mode.
    await writeFile(file, '', { flag: 'a', mode: 0o600 });
    engine = new SqliteEngine(file);
    await engine.prepare(migrations);
    return engine;
  } catch (error) {
    await engine?.close();
    if (!(error instanceof Error) || hasCode(error, 'STORE_FROM_NEWER_VERSION')) throw error;
    const reason = (storeErrorOf(error) ?? error).message;
    throw new ZoodeckError('STORE_UNREADABLE', { file, reason }, { cause: error });
  }
}

/** One SQLite file, which other dashboards on this machine may have open too. */
class SqliteEngine implements Engine {
  readonly dialect = 'sqlite';
  readonly health = new StoreHealth();
  readonly #reader: Client;
  readonly #writer: Client;
  /** A snapshot has the reader to itself. */
  readonly #readQueue = pLimit(1);

  constructor(private readonly file: string) {
    // One connection each, so that the pragmas hold for every statement.
    const options = { url: pathToFileURL(file).href, concurrency: 1 };
    this.#reader = createClient({ ...options, timeout: READ_WAIT_MS });
    this.#writer = createClient({ ...options, timeout: 0 });
  }

  /** A store that needs no migration is only read, so it opens while it is locked. */
  async prepare(migrations: readonly Migration[]): Promise<void> {
    const stepsDue = async (run: RunStatement) => {
      const version = Number((await run('PRAGMA user_version', [])).rows[0]?.user_version);
      if (version > migrations.length) throw new ZoodeckError('STORE_FROM_NEWER_VERSION', { file: this.file });
      return migrations.slice(version);
    };
    await this.#whenUnlocked(performance.now(), () =>
      this.#writer.executeMultiple('PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON'),
    );
    if ((await stepsDue(this.read)).length === 0) return;
    await this.write(async (run) => {
      // Another dashboard may have migrated it meanwhile.
      await applyMigrations(this.dialect, run, await stepsDue(run));
      await run(`PRAGMA user_version = ${migrations.length}`, []);
    }, performance.now());
    this.health.recordWrite();
  }

  readonly read: RunStatement = (sql, parameters) => this.#readQueue(runOn(this.#reader), sql, parameters);

  snapshot<Result>(work: Work<Result>): Promise<Result> {
    return this.#readQueue(async () => {
      const transaction = await this.#reader.transaction('read');
      return work(runOn(transaction)).finally(() => transaction.close());
    });
  }

  write<Result>(work: Work<Result>, askedAt: number): Promise<Result> {
    return this.#transact((transaction) => work(runOn(transaction)), askedAt);
  }

  /** SQLite has no way to reach another process. */
  notify(): void {}

  listen() {
    return () => {};
  }

  async close(): Promise<void> {
    await this.#readQueue(() => this.#reader.close());
    // Makes the main file complete by itself, for backups. If this fails, the newest rows stay safe in the log beside
    // it.
    await this.#writer.executeMultiple('PRAGMA wal_checkpoint(TRUNCATE)').catch(() => {});
    this.#writer.close();
  }

  #transact<Result>(work: (transaction: Transaction) => Promise<Result>, askedAt: number): Promise<Result> {
    return this.#whenUnlocked(askedAt, async () => {
      const transaction = await this.#writer.transaction('deferred');
      try {
        // Not `transaction('write')`: the driver never resets a prepared statement that found the store locked, and
        // every commit then fails until it is garbage collected. `executeMultiple` leaves no statement behind.
        await transaction.executeMultiple('ROLLBACK; BEGIN IMMEDIATE');
        const result = await work(transaction);
        await transaction.commit();
        return result;
      } finally {
        transaction.close();
      }
    });
  }

  async #whenUnlocked<Result>(askedAt: number, attempt: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        const storeError = storeErrorOf(error);
        const waited = performance.now() - askedAt;
        if (storeError?.code !== 'STORE_LOCKED' || waited >= LOCK_WAIT_MS) throw error;
        if (waited >= ORDINARY_LOCK_MS) this.health.recordFailure(storeError);
        await sleep(LOCK_RETRY_MS);
      }
    }
  }
}

function runOn(connection: Pick<Transaction, 'execute'>): RunStatement {
  return async (sql, parameters) => {
    const { rows, rowsAffected } = await connection.execute({ sql, args: parameters as InValue[] });
    // The driver's rows are read-only, and it counts no changes for a statement that returns rows.
    return { rows: rows.map((row) => ({ ...row })), numAffectedRows: BigInt(rowsAffected || rows.length) };
  };
}
