import { AsyncResource } from 'node:async_hooks';
import { groupBy } from '../../model/arrays';
import { ignore } from '../../model/errors/library';
import { segmentsOf } from '../../model/paths';
import type { HexId } from '../../model/znode';
import type { ZooKeeper } from '../types';
import { askEach } from './node-watcher';

/** As often as a server looks for empty containers. */
const SWEEP_MS = 60_000;

type Client = Pick<ZooKeeper, 'exists' | 'delete'>;

/**
 * The persistent nodes that a connection has created where it could not create containers. It removes them as a server
 * would, once their last child has gone. Otherwise a lock for each order or user would leave a directory for each.
 */
export class ContainerSubstitutes {
  readonly #czxids = new Map<string, HexId>();
  readonly #client: () => Client;
  /** A sweep is no part of the work that happened to start the timer. */
  readonly #sweepByItself = AsyncResource.bind(() => this.sweep(this.#client()));
  #timer: NodeJS.Timeout | undefined;
  #refusedAt = Number.NEGATIVE_INFINITY;

  constructor(client: () => Client) {
    this.#client = client;
  }

  get isEmpty(): boolean {
    return this.#czxids.size === 0;
  }

  /** Whether to do without asking for a container. An old leader logs an error for each request. */
  get wasRefusedLately(): boolean {
    return performance.now() - this.#refusedAt < SWEEP_MS;
  }

  noteRefusal(): void {
    this.#refusedAt = performance.now();
  }

  add(path: string, czxid: HexId): void {
    this.#czxids.set(path, czxid);
    this.#timer ??= setInterval(this.#sweepByItself, SWEEP_MS).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  /** Deepest first, since that may empty their parents. What an outage prevents is left to the next sweep. */
  async sweep(client: Client): Promise<void> {
    const levels = [...groupBy(this.#czxids, ([path]) => String(segmentsOf(path).length))].sort(
      ([a], [b]) => Number(b) - Number(a),
    );
    try {
      for (const [, nodes] of levels) await askEach(nodes, ([path, czxid]) => this.#removeIfEmpty(client, path, czxid));
    } catch {}
  }

  async #removeIfEmpty(client: Client, path: string, czxid: HexId): Promise<void> {
    const stat = await client.exists(path).catch(ignore('NO_AUTH'));
    if (stat?.czxid === czxid) {
      // One that has never had a child is about to get its first.
      if (stat.numChildren > 0 || stat.cversion === 0) return;
      await client.delete(path).catch(ignore('NO_NODE', 'NO_AUTH', 'NOT_EMPTY'));
      // The next sweep forgets it, if it has really gone.
      return;
    }
    if (this.#czxids.get(path) === czxid) this.#czxids.delete(path);
  }
}
