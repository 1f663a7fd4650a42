import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { type Generated, sql } from 'kysely';
import { chunksOf } from '@/lib/model/arrays';
import { AUDIT_LIMITS } from '@/lib/model/audit/entry';
import type { SystemProcess } from '@/lib/model/sessions/types';
import type { HexId } from '@/lib/model/znode';
import { selectRows, selectValues, upsertRows } from './bulk-rows';
import type { Database } from './database';
import type { Queries } from './tables';

declare module './tables' {
  interface Tables {
    seen_sessions: { cluster: string; session: string; at: number; seen: string; rowid: Generated<number> };
    own_writes: {
      id: Generated<number>;
      session: string;
      first_zxid: string;
      last_zxid: string;
      user: string;
      action: string;
      variant: string | null;
      at: number;
    };
  }
}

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
    const { database } = this;
    for (const chunk of chunksOf(sessions, ROWS_AT_ONCE)) {
      await database.write((transaction) => this.#merge(transaction, cluster, chunk));
      await yieldToEventLoop();
    }
    await database.write((transaction) => {
      const surplus = transaction
        .selectFrom('seen_sessions')
        .select('rowid')
        .where('cluster', '=', cluster)
        .orderBy('at', 'desc')
        .orderBy('rowid', 'desc')
        .limit(sessions.length)
        .offset(this.limits.sessions);
      return transaction.deleteFrom('seen_sessions').where('rowid', 'in', surplus).execute();
    });
  }

  findSessions(cluster: string, ids: readonly HexId[]): Promise<Map<HexId, SeenSession>> {
    return this.#find(this.database.read, cluster, ids);
  }

  /** A run replaces its shorter self. A user's name is kept no longer than in the audit log. */
  addRuns(runs: readonly WriteRun[]): Promise<void> {
    const { database } = this;
    const at = Date.now();
    const rows = runs.map(({ session, from, to, user, action, variant = null }) => ({
      ...{ session, first_zxid: sortable(from), last_zxid: sortable(to) },
      ...{ user, action, variant, at },
    }));
    return database.write(async (transaction) => {
      await upsertRows(database, transaction, 'own_writes', rows, {
        key: ['session', 'first_zxid'],
        update: ['last_zxid'],
      });
      const deletion = transaction.deleteFrom('own_writes');
      await deletion
        .where('id', '<=', sql<number>`(SELECT max(id) FROM own_writes) - ${this.limits.writeRuns}`)
        .execute();
      const oldest = transaction.selectFrom('own_writes').select('id').orderBy('id').limit(ROWS_AT_ONCE);
      await deletion.where('at', '<', database.retention.cutoff(AUDIT_LIMITS.days)).where('id', 'in', oldest).execute();
    });
  }

  /** In the order asked. A session and a zxid together name one transaction, whatever its cluster is called by now. */
  async findRequesters(writes: readonly { session: HexId; zxid: HexId }[]): Promise<(Requester | undefined)[]> {
    if (writes.length === 0) return [];
    const asked = writes.map(({ session, zxid }, id) => ({ id, session, first_zxid: sortable(BigInt(zxid)) }));
    const { rows } = await sql<{ id: number; user: string; action: string; variant: string | null }>`
      SELECT asked.id, run."user", run.action, run.variant FROM (${selectValues(this.database, 'own_writes', asked)}) AS asked
      JOIN own_writes AS run ON run.id = (
        SELECT id FROM own_writes WHERE session = asked.session AND first_zxid <= asked.first_zxid ORDER BY first_zxid DESC LIMIT 1)
      WHERE run.last_zxid >= asked.first_zxid`.execute(this.database.read);
    const found = new Map(rows.map(({ id, variant, ...who }) => [id, { ...who, variant: variant ?? undefined }]));
    return writes.map((_, index) => found.get(index));
  }

  async #find(queries: Queries, cluster: string, ids: readonly HexId[]): Promise<Map<HexId, SeenSession>> {
    const rest = sql`WHERE cluster = ${cluster} AND ${this.database.sql.isIn('session', ids)} ORDER BY session`;
    const rows = await selectRows(this.database, 'seen_sessions', ['session', 'seen'], rest, queries);
    return new Map(rows.map(({ session, seen }) => [session, { id: session, ...JSON.parse(seen) }]));
  }

  async #merge(transaction: Queries, cluster: string, sessions: readonly SeenSession[]): Promise<void> {
    const known = await this.#find(
      transaction,
      cluster,
      sessions.map(({ id }) => id),
    );
    const at = Date.now();
    const rows = sessions.map((session) => {
      const parts = Object.fromEntries(Object.entries(session).filter(([, part]) => part !== undefined));
      const merged = { ...known.get(session.id), ...parts, id: session.id };
      known.set(session.id, merged);
      return { cluster, session: session.id, at, seen: JSON.stringify({ ...merged, id: undefined }) };
    });
    await upsertRows(this.database, transaction, 'seen_sessions', rows, {
      key: ['cluster', 'session'],
      update: ['at', 'seen'],
    });
  }
}

/** JSON has no numbers of 64 bits. */
function sortable(zxid: bigint): string {
  return zxid.toString(16).padStart(16, '0');
}
