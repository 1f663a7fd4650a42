import { randomUUID } from 'node:crypto';
import type { Generated } from 'kysely';
import { type Dismissal, type DismissalTarget, MAX_DISMISSALS } from '@/lib/model/dismissals';
import { ZoodeckError } from '@/lib/model/errors';
import type { Database } from './database';

declare module './tables' {
  interface Tables {
    dismissals: {
      id: string;
      cluster: string;
      path: string;
      system: string;
      kind: string;
      subject: string;
      user: string;
      at: number;
      affected: number | null;
      rowid: Generated<number>;
    };
  }
}

/** The problems that users have dismissed. */
export class DismissalStore {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  async list(cluster: string): Promise<Dismissal[]> {
    const rows = await this.database.read
      .selectFrom('dismissals')
      .selectAll()
      .where('cluster', '=', cluster)
      .orderBy('rowid', 'desc')
      .execute();
    return rows.map(({ id, path, system, kind, subject, user, at, affected }) => ({
      ...{ id, path, subject, user, at },
      ...{ system: system || undefined, kind: kind || undefined, affected: affected ?? undefined },
    }));
  }

  /** What is dismissed already keeps its first user and time. */
  async add(cluster: string, target: DismissalTarget, user: string, affected?: number): Promise<void> {
    const columns = columnsOf(cluster, target);
    const row = { ...columns, id: randomUUID(), user, at: Date.now(), affected: affected ?? null };
    const isStored = await this.database.write(async (transaction) => {
      const all = transaction.selectFrom('dismissals').where('cluster', '=', cluster);
      if (
        await all
          .select('id')
          .where(({ and }) => and(columns))
          .executeTakeFirst()
      )
        return true;
      if (
        await all
          .select('id')
          .limit(1)
          .offset(MAX_DISMISSALS - 1)
          .executeTakeFirst()
      )
        return false;
      await transaction.insertInto('dismissals').values(row).execute();
      return true;
    });
    if (!isStored) throw new ZoodeckError('TOO_MANY_DISMISSALS', { limit: MAX_DISMISSALS });
  }

  async remove(cluster: string, target: DismissalTarget): Promise<void> {
    await this.database.write((transaction) =>
      transaction
        .deleteFrom('dismissals')
        .where(({ and }) => and(columnsOf(cluster, target)))
        .execute(),
    );
  }

  async removeByIds(ids: readonly string[]): Promise<void> {
    const isGiven = this.database.sql.isIn('id', ids);
    await this.database.write((transaction) => transaction.deleteFrom('dismissals').where(isGiven).execute());
  }
}

function columnsOf(cluster: string, { path, system = '', kind = '', subject }: DismissalTarget) {
  return { cluster, path, system, kind, subject };
}
