import type { Row } from '@libsql/client';
import {
  ACTIVITY_FORMAT_VERSION,
  ACTIVITY_LIMITS,
  type ActivityCoverage,
  type ActivityEntry,
  type ActivityEvent,
  type ActivityKind,
  type ActivityPage,
  CHANGED_KEY_LIMITS,
  type OperatorIntervention,
} from '@/lib/model/activity/entry';
import type { ActivityFilter, ActivitySearchTerm } from '@/lib/model/activity/filter';
import { FULL_AREA, pruneActivity } from './activity-pruning';
import { INSERT_ENTRIES_SQL, type NewActivityEntry } from './activity-recorder';
import { IncrementalSearch, searchCondition } from './activity-search';
import type { Database } from './database';
import {
  type LogPage,
  type LogPageQuery,
  readLogPage,
  sqlIsBelowAny,
  sqlIsWithinAny,
  sqlStartsWith,
} from './sqlite-log-queries';

const DAY_MS = 86_400_000;

/** Gaps and the ensemble concern everyone. A slot group follows its folder, so its own path is not enough. */
const IN_SCOPE = `CASE WHEN kind IN ('gap', 'ensemble') THEN 1
                       WHEN kind = 'slot' THEN ${sqlIsBelowAny('entry.path', ':scopes')}
                       ELSE ${sqlIsWithinAny('entry.path', ':scopes')} END`;

const IS_STORM = `event GLOB '{"type":"storm"*'`;

/** Entries that stand for changes which they do not name. */
const MAY_HIDE_MATCH = `kind = 'gap' OR ${IS_STORM}
                        OR (kind = 'config' AND event->>'keyCount' > json_array_length(event, '$.keys'))
                        OR (kind = 'system' AND event->>'count' > json_array_length(event, '$.members'))`;

/** An entry about the end of a hold finds the intervention that ended it by this id. */
export function interventionUid(cluster: string, how: OperatorIntervention, hold: string): string {
  return `${how} ${cluster} ${hold}`;
}

const wasEndedBy = (how: OperatorIntervention) => `WHEN EXISTS (SELECT 1 FROM activity_entries AS intervention
  WHERE intervention.uid = '${how} ' || entry.cluster || ' ' || (entry.event->>'endedHold')) THEN '${how}'`;
const ENDED_BY = `CASE ${wasEndedBy('forced')} ${wasEndedBy('handover')} END`;

/** The entries of the activity log. Those that a comparison of states gives are written through `RecorderStore`. */
export class ActivityStore {
  constructor(private readonly database: Database) {}

  /** Lists only what is in `scopes`. Entries that may hide a match, such as a gap, are listed too. */
  async list(cluster: string, filter: ActivityFilter, scopes: readonly string[] = ['/']): Promise<ActivityPage> {
    return pageOf(await readLogPage(this.database, queryOf(cluster, filter, scopes)), filter);
  }

  /** Returns a function that repeats `list`. After its first call, it searches only the new entries. */
  pageReader(cluster: string, filter: ActivityFilter, scopes: readonly string[]): () => Promise<ActivityPage> {
    const search = new IncrementalSearch(this.database, queryOf(cluster, filter, scopes));
    return async () => pageOf(await search.read(), filter);
  }

  /** How far back the list of `filter` is complete. Undefined until the log has begun. */
  async reach(
    cluster: string,
    filter: ActivityFilter,
    scopes: readonly string[] = ['/'],
  ): Promise<ActivityCoverage | undefined> {
    const { rows } = await this.database.execute(
      `SELECT first_at, (SELECT max(at) FROM (SELECT fact->>0 AS kind, fact->>1 AS path, fact->>2 AS at FROM activity_facts
                                              WHERE cluster = :cluster AND area = '${FULL_AREA}') AS entry
                         WHERE kind = coalesce(:kind, kind)
                         AND (path IS NULL OR (${sqlStartsWith('path', ':path')} AND ${IN_SCOPE}))) AS full_at
       FROM activity_recorders WHERE cluster = :cluster`,
      { cluster, kind: filter.kind ?? null, path: filter.path ?? '', scopes: JSON.stringify(scopes) },
    );
    const [row] = rows;
    if (!row) return undefined;
    if (Number(row.full_at) > (filter.from ?? 0)) return { limit: 'room', at: Number(row.full_at) };
    const firstAt = Number(row.first_at);
    return firstAt > Date.now() - ACTIVITY_LIMITS.days * DAY_MS ? { limit: 'began', at: firstAt } : { limit: 'age' };
  }

  /** Several dashboards may see the same intervention, but only the one in which it was made knows its user. */
  async addInterventions(cluster: string, entries: readonly NewActivityEntry[]): Promise<void> {
    await this.database.execute(
      `${INSERT_ENTRIES_SQL} WHERE TRUE
       ON CONFLICT (uid) DO UPDATE SET event = excluded.event WHERE excluded.event->>'user' IS NOT NULL`,
      [cluster, JSON.stringify(entries)],
    );
  }

  prune(cluster: string, signal?: AbortSignal): Promise<void> {
    return pruneActivity(this.database, cluster, signal);
  }
}

function queryOf(
  cluster: string,
  { kind, path = '', search = [], from, to, limit, before }: ActivityFilter,
  scopes: readonly string[],
): LogPageQuery {
  const match = searchCondition(search, ENDED_BY);
  const isMatch = `kind = coalesce(:kind, kind) AND ${sqlStartsWith('path', ':path')} AND ${match.sql}`;
  return {
    table: `activity_entries AS entry ${kind ? 'INDEXED BY activity_entries_by_kind' : ''}`,
    columns: `*, ${ENDED_BY} AS ended_by, ${isMatch} AS is_match`,
    conditions: [
      'cluster = :cluster',
      kind !== undefined && "kind IN (:kind, 'gap')",
      from !== undefined && "(coalesce(until, at) >= :from OR (kind = 'gap' AND until IS NULL))",
      to !== undefined && 'at <= :to',
      `(kind = 'gap' OR ${sqlStartsWith('path', ':path')} OR (${IS_STORM} AND ${sqlStartsWith(':path', 'path')}))`,
      `(${MAY_HIDE_MATCH} OR (${isMatch}))`,
      IN_SCOPE,
    ],
    values: { cluster, kind: kind ?? null, path, from, to, scopes: JSON.stringify(scopes), ...match.values },
    indexed: { cluster, ...(kind && { kind }) },
    limit,
    before,
  };
}

function pageOf({ rows, hasOlder }: LogPage, { search = [] }: ActivityFilter): ActivityPage {
  return { entries: rows.map((row) => entryOf(row, search)), hasOlder };
}

function entryOf(row: Row, search: readonly ActivitySearchTerm[]): ActivityEntry {
  return {
    id: Number(row.id),
    kind: row.kind as ActivityKind,
    path: String(row.path),
    at: Number(row.at),
    until: row.until === null ? null : Number(row.until),
    event: eventOf(row, search),
    ...(!row.is_match && { mayHideMatch: true }),
  };
}

function eventOf(row: Row, search: readonly ActivitySearchTerm[]): ActivityEvent {
  if (Number(row.format) > ACTIVITY_FORMAT_VERSION) return { type: 'newer' };
  const event: ActivityEvent = { ...JSON.parse(String(row.event)), ...(row.ended_by && { endedBy: row.ended_by }) };
  if (!('keys' in event)) return event;
  // The keys that were searched for come first, so that the row shows why it was found.
  const isSought = (key: string) => Number(search.some(({ word }) => key.toLowerCase().includes(word.toLowerCase())));
  return {
    ...event,
    keys: event.keys.toSorted((a, b) => isSought(b) - isSought(a)).slice(0, CHANGED_KEY_LIMITS.listed),
  };
}
