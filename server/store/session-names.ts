import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { chunksOf } from '@/lib/model/arrays';
import { AUDIT_LIMITS } from '@/lib/model/audit/entry';
import type { SystemProcess } from '@/lib/model/sessions/types';
import type { HexId } from '@/lib/model/znode';
import type { Database } from './database';

export const SESSION_NAME_LIMITS = { sessions: 100_000, writeRuns: 200_000 };

const ROWS_AT_ONCE = 500;

/** What the dashboard has seen of a session. Each part is stored when it is seen, and keeps the others. */
export interface SeenSession {
  id: HexId;
  location?: { address: string; server: string } | undefined;
  /** `path` is where the name was found, which a user must be allowed to see. */
  client?: { name: string; path: string } | undefined;
  process?: SystemProcess | undefined;
  isOwn?: boolean | undefined;
}

/** Who asked for a write, and for what, as in its audit entry. */
export interface Requester {
  user: string;
  action: string;
  variant?: string | undefined;
}

/** All the writes of a session from one zxid to another, both included, were made for this requester. */
export interface WriteRun extends Requester {
  session: HexId;
  from: bigint;
  to: bigint;
}

/** What puts a name to a session or a transaction in ZooKeeper's log. */
export class SessionNameStore {
  constructor(
    private readonly database: Database,
    private readonly limits = SESSION_NAME_LIMITS,
  ) {}

  /** Past the limit, those that were stored longest ago are deleted. */
  async addSessions(cluster: string, sessions: readonly SeenSession[]): Promise<void> {
    for (const chunk of chunksOf(sessions, ROWS_AT_ONCE)) {
      await this.database.execute(
        `INSERT INTO seen_sessions (cluster, session, at, seen)
         SELECT ?, value ->> 'id', ?, json_remove(value, '$.id') FROM json_each(?) WHERE true
         ON CONFLICT DO UPDATE SET at = excluded.at, seen = json_patch(seen, excluded.seen)`,
        [cluster, Date.now(), JSON.stringify(chunk)],
      );
      await yieldToEventLoop();
    }
    await this.database.execute(
      `DELETE FROM seen_sessions WHERE rowid IN
       (SELECT rowid FROM seen_sessions WHERE cluster = ? ORDER BY at DESC, rowid DESC LIMIT ? OFFSET ?)`,
      [cluster, sessions.length, this.limits.sessions],
    );
  }

  async findSessions(cluster: string, ids: readonly HexId[]): Promise<Map<HexId, SeenSession>> {
    const { rows } = await this.database.execute(
      'SELECT session, seen FROM seen_sessions WHERE cluster = ? AND session IN (SELECT value FROM json_each(?))',
      [cluster, JSON.stringify(ids)],
    );
    return new Map(rows.map(({ session, seen }) => [`${session}`, { id: `${session}`, ...JSON.parse(`${seen}`) }]));
  }

  /** A run replaces its shorter self. A user's name is kept no longer than in the audit log. */
  async addRuns(runs: readonly WriteRun[]): Promise<void> {
    const rows = runs.map((run) => [
      run.session,
      sortable(run.from),
      sortable(run.to),
      run.user,
      run.action,
      run.variant,
    ]);
    await this.database.batch(
      [
        {
          sql: `INSERT INTO own_writes (session, first_zxid, last_zxid, user, action, variant, at)
                SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, ?
                FROM json_each(?) WHERE true ON CONFLICT DO UPDATE SET last_zxid = excluded.last_zxid`,
          args: [Date.now(), JSON.stringify(rows)],
        },
        {
          sql: 'DELETE FROM own_writes WHERE id <= (SELECT max(id) FROM own_writes) - ?',
          args: [this.limits.writeRuns],
        },
        {
          sql: `DELETE FROM own_writes WHERE at < ? AND id IN (SELECT id FROM own_writes ORDER BY id LIMIT ${ROWS_AT_ONCE})`,
          args: [this.database.retention.cutoff(AUDIT_LIMITS.days)],
        },
      ],
      'write',
    );
  }

  /** In the order asked. A session and a zxid together name one transaction, whatever its cluster is called by now. */
  async findRequesters(writes: readonly { session: HexId; zxid: HexId }[]): Promise<(Requester | undefined)[]> {
    const { rows } = await this.database.execute(
      `SELECT asked.key, user, action, variant FROM json_each(?) AS asked JOIN own_writes ON own_writes.id =
       (SELECT id FROM own_writes WHERE session = asked.value ->> 0 AND first_zxid <= asked.value ->> 1 ORDER BY first_zxid DESC LIMIT 1)
       WHERE last_zxid >= asked.value ->> 1`,
      [JSON.stringify(writes.map(({ session, zxid }) => [session, sortable(BigInt(zxid))]))],
    );
    const found = new Map(rows.map((row) => [Number(row.key), row]));
    return writes.map((_, index) => {
      const row = found.get(index);
      return row && { user: `${row.user}`, action: `${row.action}`, variant: row.variant?.toString() };
    });
  }
}

/** JSON has no numbers of 64 bits. */
function sortable(zxid: bigint): string {
  return zxid.toString(16).padStart(16, '0');
}
