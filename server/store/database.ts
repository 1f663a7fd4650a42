import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Client, createClient } from '@libsql/client/sqlite3';
import { isZoodeckError, ZoodeckError } from '@/lib/model/problems';
import { MIGRATIONS } from './migrations';

/** No open transactions, during which every other write would fail: a `batch` is one transaction. */
export type Database = Pick<Client, 'execute' | 'batch'> & { close(): Promise<void> };

/** How long to wait for another dashboard that shares the folder. */
const BUSY_TIMEOUT_MS = 5000;

export async function openDatabase(dataDir: string, migrations = MIGRATIONS): Promise<Database> {
  const file = join(dataDir, 'zoodeck.db');
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  // It holds copies of node data. SQLite gives its journal files the same mode.
  await writeFile(file, '', { flag: 'a', mode: 0o600 });

  let client: Client | undefined;
  try {
    // One connection, so that the pragmas hold for every statement.
    client = createClient({ url: pathToFileURL(file).href, concurrency: 1, timeout: BUSY_TIMEOUT_MS });
    await client.executeMultiple('PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON');
    await migrate(client, migrations, file);
    return asDatabase(client);
  } catch (error) {
    client?.close();
    if (isZoodeckError(error) || !(error instanceof Error)) throw error;
    throw new ZoodeckError('STORE_UNREADABLE', { file, reason: error.message }, { cause: error });
  }
}

function asDatabase(client: Client): Database {
  return {
    execute: client.execute.bind(client),
    batch: client.batch.bind(client),
    async close() {
      // So that a copy of the one file is whole. If this fails, the newest rows stay safe in the log beside it.
      await client.execute('PRAGMA wal_checkpoint(TRUNCATE)').catch(() => {});
      client.close();
    },
  };
}

async function migrate(client: Client, migrations: typeof MIGRATIONS, file: string): Promise<void> {
  const transaction = await client.transaction('write');
  try {
    const version = Number((await transaction.execute('PRAGMA user_version')).rows[0]?.user_version);
    if (version > migrations.length) throw new ZoodeckError('STORE_FROM_NEWER_VERSION', { file });
    await transaction.batch([...migrations.slice(version).flat(), `PRAGMA user_version = ${migrations.length}`]);
    await transaction.commit();
  } finally {
    transaction.close();
  }
}
