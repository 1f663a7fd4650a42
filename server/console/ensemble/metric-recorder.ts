import type { Stop } from '@/lib/live';
import { extendMetricHistory, type MetricSample, toMetricSample } from '@/lib/model/ensemble/metric-history';
import { type EnsembleSampleStore, slotOf } from '@/server/store/ensemble-samples';
import { WriteBehindQueue } from '@/server/store/write-behind-queue';
import type { Monitor } from '../monitor/monitor';

/** A crash loses at most this much of the charts. */
const WRITE_DELAY_MS = 30_000;

/** Keeps the last hour of the ensemble's metrics in memory, and a copy in the store for the next start. */
export class MetricRecorder {
  #samples: readonly MetricSample[];
  readonly #unstored: WriteBehindQueue<MetricSample>;
  readonly #stop: Stop;

  static async open(cluster: string, store: EnsembleSampleStore, monitor: Monitor): Promise<MetricRecorder> {
    // The store reports its own damage, and the charts can do without their past.
    const stored = await store.list(cluster, Date.now()).catch(() => []);
    return new MetricRecorder(stored, (samples) => store.add(cluster, samples), monitor);
  }

  private constructor(stored: MetricSample[], write: (samples: MetricSample[]) => Promise<void>, monitor: Monitor) {
    this.#samples = stored;
    this.#unstored = new WriteBehindQueue(write);
    const last = stored.at(-1);
    // A sample without servers breaks the lines, however quick the restart was.
    if (last) this.#add({ at: Math.ceil((last.at + Date.now()) / 2), servers: [] });
    if (monitor.ensemble.latest) this.#add(toMetricSample(monitor.ensemble.latest));
    this.#stop = monitor.ensemble.onChange((view) => view && this.#add(toMetricSample(view)));
  }

  get samples(): readonly MetricSample[] {
    return this.#samples;
  }

  close(): Promise<void> {
    this.#stop();
    return this.#unstored.close();
  }

  #add(sample: MetricSample): void {
    this.#samples = extendMetricHistory(this.#samples, [sample]);
    this.#unstored.add(String(slotOf(sample)), sample, WRITE_DELAY_MS);
  }
}
