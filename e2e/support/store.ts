/** Helpers that create a store for one test, and lock or damage it. */
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createClient } from '@libsql/client/sqlite3';
import { sql } from 'kysely';
import { inject, onTestFinished } from 'vitest';
import type { NewAuditEntry } from '@/server/store/audit';
import { type Database, openDatabase, type StoreLocation } from '@/server/store/database';
import type { Dialect } from '@/server/store/engine';
import type { Migration } from '@/server/store/schema';
import { openStore } from '@/server/store/store';
import type { Queries } from '@/server/store/tables';

/** For `describe.each` and `test.each`. */
export const DIALECTS: Dialect[] = ['sqlite', 'postgres'];

/** The URL of an empty store on the run's PostgreSQL server, which starts when it is first asked for one. */
export async function newPostgresUrl(): Promise<string> {
  const response = await fetch(inject('postgresProvider'));
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** A place for an empty store. */
export async function newStoreLocation(dialect: Dialect): Promise<StoreLocation> {
  return dialect === 'sqlite' ? newDataDir() : { url: await newPostgresUrl() };
}

/** A dialect gives a new store. Opening one location twice gives two replicas. It is closed when the test ends. */
export async function openTestDatabase(where: Dialect | StoreLocation, migrations?: readonly Migration[]) {
  const database = await openDatabase(await locationOf(where), migrations);
  onTestFinished(() => database.close());
  return database;
}

/** As `openTestDatabase`, with the store of each table on it. */
export async function openTestStore(where: Dialect | StoreLocation) {
  const location = await locationOf(where);
  const store = await (typeof location === 'string' ? openStore(location) : openStore(newDataDir(), location.url));
  onTestFinished(() => store.close());
  return store;
}

async function locationOf(where: Dialect | StoreLocation): Promise<StoreLocation> {
  return where === 'sqlite' || where === 'postgres' ? newStoreLocation(where) : where;
}

export function newDataDir(): string {
  const dataDir = mkdtempSync(join(tmpdir(), 'zoodeck-store-'));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  return dataDir;
}

/** An audit entry of the cluster `c`. */
export function auditEntry(fields: Partial<NewAuditEntry>): NewAuditEntry {
  return {
    ...{ uid: randomUUID(), at: Date.now(), user: null, action: null, variant: null, subject: null },
    ...{ clusterId: 'c', cluster: 'c', paths: [], morePaths: 0, keys: {}, moreKeys: 0 },
    ...{ outcome: 'ok', problem: null, nodes: null },
    ...fields,
  };
}

/** Opens the store as another program would. */
export function connectToStore(dataDir: string) {
  const client = createClient({ url: pathToFileURL(join(dataDir, 'zoodeck.db')).href, timeout: 30_000 });
  onTestFinished(() => client.close());
  return client;
}

/** Holds the write lock, and returns a function that releases it. */
export async function lockStore(dataDir: string): Promise<() => Promise<void>> {
  const transaction = await connectToStore(dataDir).transaction('write');
  return () => transaction.rollback();
}

/** Overwrites the first page of a table and of each of its indexes. No dashboard may be running on the store. */
export async function damageTable(dataDir: string, table: string): Promise<void> {
  const client = connectToStore(dataDir);
  await client.execute('PRAGMA wal_checkpoint(TRUNCATE)');
  const size = Number((await client.execute('PRAGMA page_size')).rows[0]?.page_size);
  const { rows } = await client.execute('SELECT rootpage FROM sqlite_schema WHERE tbl_name = ?', [table]);
  client.close();
  const file = await open(join(dataDir, 'zoodeck.db'), 'r+');
  for (const { rootpage } of rows) await file.write(Buffer.alloc(size, 0xff), 0, size, (Number(rootpage) - 1) * size);
  await file.close();
}

/** Runs one statement of SQL, and returns its rows. */
export async function runSql(database: Database, statement: string): Promise<unknown[]> {
  const run = (queries: Queries) => sql.raw(statement).execute(queries);
  return (await (statement.startsWith('SELECT') ? run(database.read) : database.write(run))).rows;
}
