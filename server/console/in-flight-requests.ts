/** Work that a shutdown, or the closing of a cluster, waits for. */
export class InFlightRequests {
  readonly #pending = new Set<Promise<unknown>>();

  track<Value>(work: Promise<Value>): Promise<Value> {
    const forget = () => this.#pending.delete(work);
    this.#pending.add(work);
    work.then(forget, forget);
    return work;
  }

  /** Waits only for the work that is running now. */
  async presentFinished(): Promise<void> {
    await Promise.allSettled(this.#pending);
  }

  /** Also waits for work that starts meanwhile. */
  async finished(): Promise<void> {
    while (this.#pending.size > 0) await this.presentFinished();
  }
}
