import { setMaxListeners } from 'node:events';
import { type Actor, recordSurprise, type Workload } from './actor';

/** The actors at work in one process. */
export class Run {
  readonly #terms: Pick<Actor, 'record' | 'pace'>;
  readonly #busy = new AbortController();
  readonly #present = new AbortController();
  readonly #working: Promise<unknown>[] = [];

  constructor(terms: Pick<Actor, 'record' | 'pace'>) {
    this.#terms = terms;
    setMaxListeners(0, this.#busy.signal, this.#present.signal);
  }

  start<Link>(name: string, link: Link, workloads: readonly Workload<Link>[]): Actor {
    const actor = { ...this.#terms, name, isResting: false, busy: this.#busy.signal, present: this.#present.signal };
    for (const workload of workloads) {
      this.#working.push(workload(actor, link).catch((error: unknown) => recordSurprise(actor, error)));
    }
    return actor;
  }

  stopChanges(): void {
    this.#busy.abort();
  }

  /** The connections stay open: closing them would hide what the recipes have left behind. */
  async stop(): Promise<void> {
    this.stopChanges();
    this.#present.abort();
    await Promise.all(this.#working);
  }
}
