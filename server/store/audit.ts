import { setImmediate } from 'node:timers/promises';
import { type Generated, type Selectable, type SqlBool, sql } from 'kysely';
import {
  AUDIT_LIMITS,
  type AuditEntry,
  type AuditOutcome,
  type AuditPage,
  type ConfigKeysByFile,
  mayHaveHadEffect,
  NOT_ENDED,
  OUTCOMES_WITH_EFFECT,
} from '@/lib/model/audit/entry';
import { isWithin } from '@/lib/model/paths';
import { AuditConditions, type AuditSearch } from './audit-search';
import type { Database } from './database';
import { type LogPageQuery, readLogPage } from './log-queries';
import { anyOf, startsWith } from './sql-fragments';
import { toStoredJson } from './stored-text';
import type { Queries, Tables } from './tables';

declare module './tables' {
  interface Tables {
    audit_entries: {
      id: Generated<number>;
      uid: string | null;
      pool: Pool;
      at: number;
      user: string | null;
      action: string | null;
      variant: string | null;
      subject: string | null;
      cluster_id: string | null;
      cluster: string | null;
      paths: string;
      more_paths: number;
      keys: string;
      more_keys: number | null;
      outcome: AuditOutcome;
      problem: string | null;
      nodes: number | null;
    };
  }
}

type AuditRow = Selectable<Tables['audit_entries']>;

export interface NewAuditEntry extends Omit<AuditEntry, 'id'> {
  /** An entry that is written again under the same `uid` is updated where it stands. */
  uid: string;
  clusterId: string | null;
}

interface ClusterScope {
  clusterId: string;
  /** Also the entries from when a cluster of this name had other servers. */
  clusterName?: string | undefined;
}

/** The part of the log that one admin may read. */
export interface AuditScope extends ClusterScope {
  /** Entries with a path or a config file in one of these subtrees. With `/`, those without a path too. */
  paths: readonly string[];
  /** Whether also the entries that concern no cluster. */
  general: boolean;
}

/** The driver keeps each statement until it is garbage collected, so a backlog must not take one for each entry. */
const ROWS_PER_INSERT = 500;

/** Counting a pool takes time, so it may grow beyond its limit by this share before it is counted again. */
const LIMIT_SLACK = 0.005;
/** Besides as many as it adds, a write deletes at most this many entries for each limit. The next writes delete the rest. */
const MAX_DELETED = 1000;

type Pool = 'effective' | 'refused';

export class AuditStore {
  /** How many more entries each pool takes before it is counted. */
  readonly #slack: Record<Pool, number> = { effective: 0, refused: 0 };

  constructor(
    private readonly database: Database,
    private readonly limits = AUDIT_LIMITS,
  ) {}

  /** At a limit, the oldest entries of the same pool are deleted. */
  async append(entries: readonly NewAuditEntry[]): Promise<void> {
    // A write that has only begun may yet be refused, so it causes no deletion.
    const added = entries.filter(({ problem }) => problem !== NOT_ENDED).map(poolOf);
    for (const pool of added) this.#slack[pool]--;
    const pools = [...new Set(added)].filter((pool) => this.#slack[pool] < 0);
    const maxDeleted = MAX_DELETED + entries.length;
    const withinLimit = await this.database.write(async (transaction) => {
      for (let start = 0; start < entries.length; start += ROWS_PER_INSERT) {
        // Pages are served while a backlog is stored.
        if (start > 0) await setImmediate();
        await upsert(transaction, entries.slice(start, start + ROWS_PER_INSERT));
      }
      const trimmed: Pool[] = [];
      for (const pool of pools) {
        if ((await this.#deleteBeyondLimit(transaction, pool, maxDeleted)) < maxDeleted) trimmed.push(pool);
      }
      await this.#deleteExpired(transaction, maxDeleted);
      return trimmed;
    });
    for (const pool of withinLimit) this.#slack[pool] = Math.floor(this.limits[pool] * LIMIT_SLACK);
  }

  /** `before` is the id that a page of older entries starts below. */
  list(scope: AuditScope, filter: AuditSearch, limit: number, before?: number): Promise<AuditPage> {
    const { user, action, outcome, path, from, to } = filter;
    const inScope = new AuditConditions(this.database, scope.paths);
    const conditions = [
      anyOf([isInCluster(scope), scope.general && sql<SqlBool>`cluster_id IS NULL`]),
      user !== undefined && startsWith('user', user),
      action !== undefined && startsWith('action', action),
      outcome !== undefined && sql<SqlBool>`outcome = ${outcome}`,
      ...isInPeriod(from, to),
      (!!path || !scope.paths.includes('/')) && inScope.isAtPath(path ?? ''),
    ];
    return this.#page({ conditions, conditionFor: inScope.hasWords(filter), limit, before }, scope.paths);
  }

  /** The entries of those who wrote a config file's nodes directly, which makes no release. */
  directEdits(scope: ClusterScope, file: string, period: { from: number; to: number }, limit: number) {
    const conditions = [
      isInCluster(scope),
      ...isInPeriod(period.from, period.to),
      sql<SqlBool>`NOT ${startsWith('action', 'config.')}`,
      this.database.sql.isIn('outcome', OUTCOMES_WITH_EFFECT),
      sql<SqlBool>`EXISTS (SELECT 1 FROM ${this.database.sql.jsonFields('keys')} AS file WHERE file.key = ${file})`,
    ];
    return this.#page({ conditions, limit }, [file]);
  }

  async #page(query: Omit<LogPageQuery, 'table'>, scopes: readonly string[]): Promise<AuditPage> {
    const { rows, hasOlder } = await readLogPage<AuditRow>(this.database, { ...query, table: sql`audit_entries` });
    return { entries: rows.map((row) => entryOf(row, scopes)), hasOlder };
  }

  /** Returns how many it deleted. */
  async #deleteBeyondLimit(transaction: Queries, pool: Pool, maxDeleted: number): Promise<number> {
    const ids = transaction.selectFrom('audit_entries').select('id').where('pool', '=', pool);
    const newestBeyond = ids.orderBy('id', 'desc').limit(1).offset(this.limits[pool]);
    const { numDeletedRows } = await transaction
      .deleteFrom('audit_entries')
      .where('id', 'in', ids.where('id', '<=', newestBeyond).orderBy('id').limit(maxDeleted))
      .executeTakeFirst();
    return Number(numDeletedRows);
  }

  /** An entry that seems older than an earlier one was written while the clock was behind, so it stays until that one expires. */
  async #deleteExpired(transaction: Queries, maxDeleted: number): Promise<void> {
    const { sql: fragments, retention } = this.database;
    const cutoff = retention.cutoff(this.limits.days);
    await sql`DELETE FROM audit_entries WHERE id IN (
                SELECT id FROM audit_entries ${fragments.sqliteHint('INDEXED BY audit_entries_by_time')} WHERE at < ${cutoff}
                AND id < (SELECT id FROM audit_entries ${fragments.sqliteHint('NOT INDEXED')}
                          WHERE at BETWEEN ${cutoff} AND ${Date.now()} ORDER BY id LIMIT 1)
                LIMIT ${maxDeleted})`.execute(transaction);
  }
}

function isInCluster({ clusterId, clusterName }: ClusterScope) {
  return sql<SqlBool>`cluster_id = ${clusterId} OR cluster = ${clusterName ?? null}`;
}

/** The plus keeps the database from going through the whole period, by its index, at each step. */
function isInPeriod(from: number | undefined, to: number | undefined) {
  return [from !== undefined && sql<SqlBool>`+at >= ${from}`, to !== undefined && sql<SqlBool>`+at <= ${to}`];
}

async function upsert(transaction: Queries, entries: readonly NewAuditEntry[]): Promise<void> {
  const rows = entries.map((entry) => {
    const { uid, at, user, action, variant, subject, cluster, outcome, problem, nodes } = entry;
    return {
      ...{ uid, pool: poolOf(entry), at, user, action, variant, subject, cluster, outcome, problem, nodes },
      cluster_id: entry.clusterId,
      paths: toStoredJson(entry.paths),
      more_paths: entry.morePaths,
      keys: toStoredJson(entry.keys),
      more_keys: entry.moreKeys,
    };
  });
  const completed = ['pool', 'keys', 'more_keys', 'outcome', 'problem', 'nodes'];
  const updates = Object.fromEntries(completed.map((column) => [column, sql.ref(`excluded.${column}`)]));
  await transaction
    .insertInto('audit_entries')
    .values(rows)
    .onConflict((conflict) => conflict.column('uid').doUpdateSet(updates))
    .execute();
}

function poolOf({ outcome }: NewAuditEntry): Pool {
  return mayHaveHadEffect(outcome) ? 'effective' : 'refused';
}

function entryOf(row: AuditRow, scopes: readonly string[]): AuditEntry {
  const { id, at, user, action, variant, outcome, problem, subject, cluster, nodes } = row;
  const isInScope = (path: string) => scopes.some((root) => isWithin(path, root));
  const all: string[] = JSON.parse(row.paths);
  const paths = all.filter(isInScope);
  const keys: ConfigKeysByFile = JSON.parse(row.keys);
  return {
    ...{ id, at, user, action, variant, outcome, problem, subject, cluster, paths, nodes },
    morePaths: row.more_paths + all.length - paths.length,
    keys: Object.fromEntries(Object.entries(keys).filter(([file]) => isInScope(file))),
    moreKeys: row.more_keys,
  };
}
