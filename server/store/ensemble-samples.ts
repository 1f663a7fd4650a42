import { sql } from 'kysely';
import { METRIC_HISTORY_MS, type MetricSample } from '@/lib/model/ensemble/metric-history';
import { selectRows, upsertRows } from './bulk-rows';
import type { Database } from './database';

declare module './tables' {
  interface Tables {
    ensemble_samples: { cluster: string; slot: number; at: number; servers: string };
  }
}

const SLOT_MS = 3000;
const SLOTS = METRIC_HISTORY_MS / SLOT_MS;

/**
 * A sample replaces the one that was taken an hour before it. So a cluster has a fixed number of rows, however many
 * dashboards write them and whatever their clocks do, and nothing needs pruning.
 */
export function slotOf({ at }: MetricSample): number {
  return Math.floor(at / SLOT_MS) % SLOTS;
}

/** The samples behind the Ensemble screen's charts. */
export class EnsembleSampleStore {
  constructor(private readonly database: Database) {}

  /** Those of the hour up to `now`, oldest first. */
  async list(cluster: string, now: number): Promise<MetricSample[]> {
    const rest = sql`WHERE cluster = ${cluster} AND at > ${now - METRIC_HISTORY_MS} AND at <= ${now} ORDER BY at`;
    const rows = await selectRows(this.database, 'ensemble_samples', ['at', 'servers'], rest);
    return rows.map(({ at, servers }) => ({ at, servers: JSON.parse(servers) }));
  }

  add(cluster: string, samples: readonly MetricSample[]): Promise<void> {
    const { database } = this;
    const rows = samples.map((one) => ({
      cluster,
      slot: slotOf(one),
      at: one.at,
      servers: JSON.stringify(one.servers),
    }));
    return database.write((transaction) =>
      upsertRows(database, transaction, 'ensemble_samples', rows, {
        key: ['cluster', 'slot'],
        update: ['at', 'servers'],
      }),
    );
  }
}
