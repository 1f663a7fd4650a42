import pLimit from 'p-limit';
import { sampleChanges } from '@/lib/admin/top/sample-changes';
import { LoadMeter } from '@/lib/admin/top/server-load';
import type { Source } from '@/lib/live';
import { isZoodeckError } from '@/lib/model/errors';
import type { ChangeSample, ServerLoad } from '@/lib/model/top';
import type { TreeScanState } from '@/lib/model/tree/search';
import type { ClusterConnections } from '../cluster-connections';
import { SharedSources } from '../monitor/shared-sources';
import { pollingSource } from '../sources';

const READ_INTERVAL_MS = 3000;
/** So rates are over the last 15 seconds. */
const KEPT_READINGS = 6;
/** Each gets a packet for every write in its subtree. Further ones wait. */
const MAX_RUNNING_SAMPLES = 2;

/** Measures one cluster's writes without its files. Nothing is measured while nobody looks. */
export class LiveTopSources {
  readonly #load = new SharedSources<ServerLoad>();
  readonly #limitSamples = pLimit(MAX_RUNNING_SAMPLES);

  constructor(private readonly connections: ClusterConnections) {}

  /** It includes what a user may not see. */
  load(): Source<ServerLoad> {
    const meter = new LoadMeter(this.connections.servers, KEPT_READINGS);
    const read = () => meter.read().then(() => meter.load);
    return this.#load.share('', pollingSource(READ_INTERVAL_MS, read));
  }

  /** It starts when it is watched, and is given up when its viewers leave. */
  sample(path: string, seconds: number, limit: number): Source<TreeScanState<ChangeSample>> {
    const left = new AbortController();
    let state = Promise.resolve<TreeScanState<ChangeSample>>({ result: undefined, ended: false });
    const run = async (): Promise<TreeScanState<ChangeSample>> => {
      const session = this.connections.zk.openSession();
      try {
        return { result: await sampleChanges(session, path, { seconds, limit, signal: left.signal }), ended: true };
      } catch (error) {
        if (!isZoodeckError(error)) throw error;
        return { result: undefined, ended: true, error: { code: error.code, details: error.details } };
      } finally {
        void session.close();
      }
    };
    return {
      watch: (invalidate) => {
        const running = this.#limitSamples(() => (left.signal.aborted ? state : run()));
        const onEnd = () => {
          state = running;
          invalidate();
        };
        running.then(onEnd, onEnd);
        invalidate();
        return () => left.abort();
      },
      read: () => state,
    };
  }
}
