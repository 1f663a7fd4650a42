import { setImmediate } from 'node:timers/promises';
import { chunksOf } from '@/lib/model/arrays';
import { MIB } from '@/lib/model/bulk/limits';
import { ROWS_PER_STEP } from '@/server/store/pin-versions/version-row';
import { bytesOf, type VersionBatch } from '@/server/store/pin-versions/writer';
import type { ClusterContext } from '../../cluster-context';
import { NodeCollector } from './node-collector';
import { type FoundVersions, VersionFinder } from './version-finder';
import { WriteAccounts } from './write-accounts';

const BATCH_BYTES = MIB;
/** While this many batches wait for the store, a node's newer version replaces the older, which counts as skipped. */
const MAX_WAITING_BATCHES = 4;
/** A node's versions are counted after it has got this many more, or this much more data. */
const COUNT_AFTER = { versions: 20, bytes: MIB };
/** The counts of this many nodes are remembered. */
const MAX_COUNTED_NODES = 10_000;

interface WaitingBatch extends VersionBatch {
  bytes: number;
}

/** Keeps the versions of the nodes of one pinned subtree, for as long as this dashboard is the recorder. */
export class PinRecorder {
  readonly collector: NodeCollector;
  readonly #accounts: WriteAccounts;
  #finder: VersionFinder | undefined;
  readonly #waiting: WaitingBatch[] = [];
  /** The batch that the store has been given, which takes no more. */
  #writing: WaitingBatch | undefined;
  #isRead = false;
  #unseenSince: number | undefined;
  readonly #added = new Map<string, { versions: number; bytes: number }>();

  constructor(
    private readonly context: Pick<ClusterContext, 'connections' | 'store'>,
    private readonly owner: string,
    private readonly root: string,
    private readonly history: number,
    unseenSince: number | undefined,
  ) {
    this.#accounts = new WriteAccounts(root);
    this.collector = new NodeCollector(context.connections, root, this.#accounts);
    this.#unseenSince = unseenSince;
  }

  /** The earliest time of a change that may not be in the store. */
  get behindSince(): number | undefined {
    const [oldest] = this.#waiting[0]?.versions ?? [];
    return oldest ? (oldest.unseenSince ?? oldest.seenAt) : this.#unseenSince;
  }

  /** To be called after each read of the subtree, and when it can no longer be read. */
  observe(isRead: boolean, knownUntil: number): void {
    if (!isRead) {
      this.#findVersions();
      this.#unseenSince ??= knownUntil;
    }
    this.#isRead = isRead;
    this.#findVersions();
  }

  /** What waits is still stored by the next `flush`. */
  stop(): void {
    this.#isRead = false;
  }

  /** Stores what waits. Returns how many bytes that has added, or undefined if nothing waited. */
  async flush(): Promise<number | undefined> {
    const { pinWriter, pinPruner } = this.context.store;
    const id = this.history;
    this.#finder ??= await VersionFinder.resume(
      this.root,
      this.#accounts,
      await pinWriter.lastReading(id),
      pinWriter.currentVersions(id),
    );
    this.#findVersions();
    let added: number | undefined;
    for (const batch of [...this.#waiting]) {
      this.#writing = batch;
      await pinWriter.write(id, this.owner, batch);
      this.#waiting.shift();
      added = (added ?? 0) + batch.bytes;
      for (const paths of chunksOf(this.#nodesToCount(batch), 10)) {
        await pinPruner.pruneNodes(id, paths);
        await setImmediate();
      }
      await setImmediate();
    }
    return added;
  }

  #findVersions(): void {
    if (!this.#finder || !this.#isRead || this.#waiting.length >= MAX_WAITING_BATCHES) return;
    const collected = this.collector.take();
    if (!collected) return;
    const found = this.#finder.find(collected, this.#unseenSince);
    this.#unseenSince = undefined;
    if (found) this.#enqueue(found);
  }

  #enqueue({ versions, counters, settled, lastReading }: FoundVersions): void {
    for (const version of versions) {
      const batch = this.#openBatch();
      batch.versions.push(version);
      batch.bytes += bytesOf(version);
    }
    for (const counter of counters) {
      const batch = this.#openBatch();
      const same = batch.counters.findIndex(([path, reading]) => path === counter[0] && reading === counter[1]);
      batch.counters[same < 0 ? batch.counters.length : same] = counter;
    }
    const last = this.#openBatch();
    last.settled.push(...settled);
    last.lastReading = lastReading;
  }

  #openBatch(): WaitingBatch {
    const last = this.#waiting.at(-1);
    const hasRoom = last && last.bytes < BATCH_BYTES && last.versions.length + last.counters.length < ROWS_PER_STEP;
    if (hasRoom && last !== this.#writing) return last;
    const batch = { versions: [], counters: [], settled: [], bytes: 0 };
    this.#waiting.push(batch);
    return batch;
  }

  /** Counting at each write would cost as much as a node's whole history. */
  #nodesToCount({ versions }: VersionBatch): string[] {
    const due = new Set<string>();
    for (const version of versions) {
      const { path, type } = version;
      const added = this.#added.get(path);
      // How many an earlier recorder has added is unknown.
      if (!added && type === 'setData') due.add(path);
      const sum = { versions: (added?.versions ?? 0) + 1, bytes: (added?.bytes ?? 0) + bytesOf(version) };
      const isDue = sum.versions >= COUNT_AFTER.versions || sum.bytes >= COUNT_AFTER.bytes;
      if (isDue) due.add(path);
      this.#added.set(path, isDue ? { versions: 0, bytes: 0 } : sum);
    }
    if (this.#added.size > MAX_COUNTED_NODES) this.#added.clear();
    return [...due];
  }
}
