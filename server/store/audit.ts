import type { Row } from '@libsql/client';
import { AUDIT_LIMITS, type AuditEntry, type AuditFilter, type AuditOutcome, type AuditPage } from '@/lib/model/audit';
import { isWithin } from '@/lib/model/paths';
import { beginsWith, isWithinAny } from './conditions';
import type { Database } from './database';
import { readPage } from './paging';

const DAY_MS = 86_400_000;
const EFFECTIVE: readonly AuditOutcome[] = ['ok', 'unknown', 'cancelled', 'stopped'];

export type NewAuditEntry = Omit<AuditEntry, 'id'> & { clusterId: string | null };

/** The part of the log that one admin may read. */
export interface AuditScope {
  clusterId: string;
  /** Also the entries from when a cluster of this name had other servers. */
  clusterName?: string | undefined;
  /** Entries with a path in one of these subtrees. With `/`, those without a path too. */
  paths: readonly string[];
  /** Whether also the entries that concern no cluster. */
  general: boolean;
}

export class AuditStore {
  constructor(
    private readonly database: Database,
    private readonly limits = AUDIT_LIMITS,
  ) {}

  /** The oldest entries make way, each only for its own kind. */
  async append(entries: readonly NewAuditEntry[]): Promise<void> {
    const rows = entries.map((entry) => ({ ...entry, paths: JSON.stringify(entry.paths), pool: poolOf(entry) }));
    await this.database.batch(
      [
        ...rows.map((args) => ({
          sql: `INSERT INTO audit_entries (pool, at, user, action, cluster_id, cluster, paths, more_paths, outcome, problem, nodes)
                VALUES (:pool, :at, :user, :action, :clusterId, :cluster, :paths, :morePaths, :outcome, :problem, :nodes)`,
          args,
        })),
        ...[...new Set(entries.map(poolOf))].map((pool) => ({
          sql: `DELETE FROM audit_entries WHERE pool = ?1
                AND id <= (SELECT id FROM audit_entries WHERE pool = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)`,
          args: [pool, this.limits[pool]],
        })),
        { sql: 'DELETE FROM audit_entries WHERE at < ?', args: [Date.now() - this.limits.days * DAY_MS] },
      ],
      'write',
    );
  }

  /** `before` is the id that a page of older entries starts below. */
  async list(scope: AuditScope, filter: AuditFilter, limit: number, before?: number): Promise<AuditPage> {
    const { user, action, outcome, path, from, to } = filter;
    // A path outside the scope matches no filter either, or the filter would spell it out.
    const hasPath = `EXISTS (SELECT 1 FROM json_each(paths) AS named
                             WHERE ${isWithinAny('named.value', ':scopes')} AND ${beginsWith('named.value', ':path')})`;
    const needsPath = !!path || !scope.paths.includes('/');
    const conditions = [
      `(cluster_id = :clusterId OR cluster = :clusterName${scope.general ? ' OR cluster_id IS NULL' : ''})`,
      needsPath && hasPath,
      user !== undefined && beginsWith('user', ':user'),
      action !== undefined && beginsWith('action', ':action'),
      outcome !== undefined && 'outcome = :outcome',
      from !== undefined && 'at >= :from',
      to !== undefined && 'at <= :to',
    ];
    const pathValues = needsPath && { scopes: JSON.stringify(scope.paths), path: path ?? '' };
    const { clusterId, clusterName = null } = scope;
    const values = { user, action, outcome, from, to, clusterId, clusterName, ...pathValues };
    const page = await readPage(this.database, { table: 'audit_entries', conditions, values, limit, before });
    return { entries: page.rows.map((row) => entryOf(row, scope)), hasOlder: page.hasOlder };
  }
}

function poolOf({ outcome }: NewAuditEntry) {
  return EFFECTIVE.includes(outcome) ? 'effective' : 'refused';
}

function entryOf(row: Row, scope: AuditScope): AuditEntry {
  const all: string[] = JSON.parse(String(row.paths));
  const paths = all.filter((path) => scope.paths.some((root) => isWithin(path, root)));
  const text = (value: unknown) => (value === null ? null : String(value));
  return {
    id: Number(row.id),
    at: Number(row.at),
    user: text(row.user),
    action: text(row.action),
    cluster: text(row.cluster),
    paths,
    morePaths: Number(row.more_paths) + all.length - paths.length,
    outcome: row.outcome as AuditOutcome,
    problem: text(row.problem),
    nodes: row.nodes === null ? null : Number(row.nodes),
  };
}
