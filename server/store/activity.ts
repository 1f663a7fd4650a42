import type { Row } from '@libsql/client';
import { ACTIVITY_FORMAT, type ActivityEntry, type ActivityKind, type ActivityPage } from '@/lib/model/activity/entry';
import type { ActivityFilter } from '@/lib/model/activity/filter';
import { ACTIVITY_LIMITS } from '@/lib/model/activity/limits';
import { beginsWith, isBelowAny, isWithinAny } from './conditions';
import type { Database } from './database';
import { readPage } from './paging';

const DAY_MS = 86_400_000;

/** Gaps and the ensemble concern everyone. A slot group follows its folder, so its own path is not enough. */
const IN_SCOPE = `CASE WHEN kind IN ('gap', 'ensemble') THEN 1
                       WHEN kind = 'slot' THEN ${isBelowAny('activity_entries.path', ':scopes')}
                       ELSE ${isWithinAny('activity_entries.path', ':scopes')} END`;

/** The entries of the activity log. They are written through `RecorderStore`. */
export class ActivityStore {
  constructor(private readonly database: Database) {}

  /** Gaps are listed under every kind and path, since they say what may be missing. Only what is in `scopes` is listed. */
  async list(cluster: string, filter: ActivityFilter, scopes: readonly string[] = ['/']): Promise<ActivityPage> {
    const { kind, path = '', from, to, before, limit } = filter;
    const conditions = [
      'cluster = :cluster',
      IN_SCOPE,
      `(kind = 'gap' OR ${beginsWith('path', ':path')})`,
      kind !== undefined && "kind IN (:kind, 'gap')",
      from !== undefined && "(coalesce(until, at) >= :from OR (kind = 'gap' AND until IS NULL))",
      to !== undefined && 'at <= :to',
    ];
    const values = { cluster, kind, path, from, to, scopes: JSON.stringify(scopes) };
    const page = await readPage(this.database, { table: 'activity_entries', conditions, values, limit, before });
    return { entries: page.rows.map(entryOf), hasOlder: page.hasOlder };
  }

  /** Brings the log back within its limits, oldest first. */
  async prune(cluster: string): Promise<void> {
    const { days, perKind, perPath } = ACTIVITY_LIMITS;
    const keepNewest = (count: number, partition: string) => ({
      sql: `DELETE FROM activity_entries WHERE id IN (
              SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY ${partition} ORDER BY id DESC) AS place
                              FROM activity_entries WHERE cluster = ?) WHERE place > ?)`,
      args: [cluster, count],
    });
    await this.database.batch(
      [
        {
          sql: `DELETE FROM activity_entries
                WHERE cluster = ? AND coalesce(until, at) < ? AND NOT (kind = 'gap' AND until IS NULL)`,
          args: [cluster, Date.now() - days * DAY_MS],
        },
        keepNewest(perPath, 'kind, path'),
        keepNewest(perKind, 'kind'),
        "DELETE FROM activity_facts WHERE area LIKE 'pin:%' AND area NOT IN (SELECT id FROM activity_pins)",
      ],
      'write',
    );
  }
}

function entryOf(row: Row): ActivityEntry {
  return {
    id: Number(row.id),
    kind: row.kind as ActivityKind,
    path: String(row.path),
    at: Number(row.at),
    until: row.until === null ? null : Number(row.until),
    event: Number(row.format) > ACTIVITY_FORMAT ? { type: 'newer' } : JSON.parse(String(row.event)),
  };
}
