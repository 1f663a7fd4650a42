import { METRIC_HISTORY_MS, type MetricSample } from '@/lib/model/ensemble/metric-history';
import type { Database } from './database';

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
    const sql = 'SELECT at, servers FROM ensemble_samples WHERE cluster = ? AND at > ? AND at <= ? ORDER BY at';
    const { rows } = await this.database.execute(sql, [cluster, now - METRIC_HISTORY_MS, now]);
    return rows.map(({ at, servers }) => ({ at: Number(at), servers: JSON.parse(`${servers}`) }));
  }

  async add(cluster: string, samples: readonly MetricSample[]): Promise<void> {
    const sql = `INSERT OR REPLACE INTO ensemble_samples (cluster, slot, at, servers)
                 SELECT ?, value ->> 0, value ->> 1, value -> 2 FROM json_each(?)`;
    const rows = samples.map((sample) => [slotOf(sample), sample.at, sample.servers]);
    await this.database.execute(sql, [cluster, JSON.stringify(rows)]);
  }
}
