import { EnsembleSampler } from '@/lib/admin/ensemble';
import type { Source, Stop } from '@/lib/live';
import type { EnsembleView } from '@/lib/model/ensemble/types';
import type { ClusterConnections } from '../cluster-connections';

const SAMPLE_INTERVAL_MS = 3000;
/** The members are read again this often, and after any election. */
const MEMBERS_INTERVAL_MS = 300_000;

/** Samples the servers on a timer, whatever the state of our sessions. */
export class EnsembleSource implements Source<EnsembleView> {
  readonly #sampler: EnsembleSampler;
  #discovered: { leader: string | null; at: number } | undefined;
  #invalidate = () => {};

  constructor(private readonly connections: ClusterConnections) {
    this.#sampler = new EnsembleSampler(connections.servers);
  }

  watch(invalidate: () => void): Stop {
    this.#invalidate = invalidate;
    invalidate();
    const timer = setInterval(invalidate, SAMPLE_INTERVAL_MS);
    // A session that drops or returns is the first sign of a change.
    const stopWatchingState = this.connections.zk.onState(invalidate);
    return () => {
      clearInterval(timer);
      stopWatchingState();
    };
  }

  async read(): Promise<EnsembleView> {
    const view = await this.#sampler.sample();
    const { state, leader } = view.quorum;
    if (state === 'ok' || state === 'degraded') this.#discoverIfDue(leader);
    return view;
  }

  /** This runs in the background: it needs a session, and the samples must not wait for one. */
  #discoverIfDue(leader: string | null): void {
    const at = performance.now();
    if (this.#discovered?.leader === leader && at - this.#discovered.at < MEMBERS_INTERVAL_MS) return;
    if (!this.connections.connectionStatus.up) return;
    this.#discovered = { leader, at };
    this.connections.servers.discover(this.connections.zk).then(this.#invalidate, () => {
      this.#discovered = undefined;
    });
  }
}
