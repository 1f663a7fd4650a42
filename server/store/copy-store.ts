/** Copies a SQLite store into PostgreSQL. It goes by the schema itself, so it knows no table's columns. */
import { access } from 'node:fs/promises';
import { sql } from 'kysely';
import { ZoodeckError } from '@/lib/model/errors';
import { openDatabase } from './database';
import { PostgresUrl } from './postgres-url';
import { storeFileIn } from './sqlite';
import type { Queries } from './tables';

/** A step ends at either of these. */
const STEP = { rows: 500, bytes: 4_000_000 };

/** In one transaction, and only into a database without records. Returns how many rows each table had. */
export async function copyStore(dataDir: string, url: string): Promise<Map<string, number>> {
  const { name } = new PostgresUrl(url);
  const file = storeFileIn(dataDir);
  await access(file).catch((error: Error) => {
    throw new ZoodeckError('STORE_UNREADABLE', { file, reason: error.message });
  });
  const target = await openDatabase({ url });
  try {
    const source = await openDatabase(dataDir);
    const copy = target.write((to) => source.snapshot((from) => copyTables(from, to, name)));
    return await copy.finally(() => source.close());
  } finally {
    await target.close();
  }
}

async function copyTables(from: Queries, to: Queries, database: string): Promise<Map<string, number>> {
  // In the order of their creation, a table comes after those that it refers to.
  const { rows: tables } = await sql<{ name: string }>`
    SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
    ORDER BY rowid`.execute(from);
  for (const { name } of tables) {
    const { rows } = await sql`SELECT 1 FROM ${sql.table(name)} LIMIT 1`.execute(to);
    if (rows.length > 0) throw new ZoodeckError('STORE_NOT_EMPTY', { database, table: name });
  }
  const counts = new Map<string, number>();
  for (const { name } of tables) counts.set(name, await copyTable(from, to, name));
  // Last, since a transaction that fails does not set a sequence back.
  for (const { name } of tables) await continueIds(from, to, name);
  return counts;
}

async function copyTable(from: Queries, to: Queries, name: string): Promise<number> {
  const table = sql.table(name);
  const columns = (await sql<{ name: string }>`SELECT name FROM pragma_table_info(${name})`.execute(from)).rows;
  const refs = columns.map((column) => sql.ref(column.name));
  const size = sql.join(
    refs.map((ref) => sql`coalesce(length(${ref}), 0)`),
    sql` + `,
  );
  let count = 0;
  for (let after = Number.MIN_SAFE_INTEGER; ; ) {
    const { rows: sizes } = await sql<{ place: number; size: number }>`
      SELECT rowid AS place, ${size} AS size FROM ${table} WHERE rowid > ${after} ORDER BY rowid LIMIT ${STEP.rows}`.execute(
      from,
    );
    let bytes = 0;
    const last =
      sizes.find((row) => {
        bytes += row.size;
        return bytes >= STEP.bytes;
      }) ?? sizes.at(-1);
    if (!last) return count;
    const { rows } = await sql<Record<string, unknown>>`
      SELECT * FROM ${table} WHERE rowid > ${after} AND rowid <= ${last.place} ORDER BY rowid`.execute(from);
    const values = rows.map((row) => sql`(${sql.join(columns.map((column) => row[column.name]))})`);
    await sql`INSERT INTO ${table} (${sql.join(refs)}) VALUES ${sql.join(values)}`.execute(to);
    count += rows.length;
    after = last.place;
  }
}

/** New rows get ids above all that SQLite has given out, those of deleted rows included. */
async function continueIds(from: Queries, to: Queries, name: string): Promise<void> {
  const { rows } = await sql<{ id: number }>`
    SELECT max(coalesce((SELECT seq FROM sqlite_sequence WHERE name = ${name}), 0), coalesce(max(rowid), 0)) AS id
    FROM ${sql.table(name)}`.execute(from);
  await sql`SELECT setval(sequence, greatest(nextval(sequence), ${(rows[0]?.id ?? 0) + 1}), FALSE)
            FROM (SELECT pg_get_serial_sequence(${name}, attname) AS sequence FROM pg_attribute
                  WHERE attrelid = to_regclass(${name}) AND attidentity != '') AS sequences`.execute(to);
}
