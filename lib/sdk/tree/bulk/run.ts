import type { SavedNode } from '../../../model/bulk/saved';
import { tallyOf } from '../../../model/bulk/tally';
import type { Counts, Progress, Report } from '../../../model/bulk/types';
import { type ConfigRoot, DEFAULT_CONFIG_ROOTS } from '../../../model/config/locations';
import { hasCode, isZoodeckError, type ZoodeckError } from '../../../model/problems';
import type { Connection } from '../../../zk';
import { withHistoriesFollowing } from '../../config';
import { batchesOf, chunksOf, isAtomic } from './batches';
import { verify, wasApplied } from './inspect';
import { savedOf } from './saving';
import {
  type AclStep,
  COUNTED_AS,
  type DataStep,
  newAclsOf,
  nodeSteps,
  opsOf,
  type Plan,
  type Settlement,
  type Step,
} from './steps';
import { Writer } from './writer';

/** Keeps what a batch is about to replace. Gives the way to withdraw that, should the batch be refused. */
export type Save = (nodes: SavedNode[]) => Promise<() => Promise<void>>;

export interface RunOptions {
  /** Stops it between two batches. */
  signal?: AbortSignal;
  save?: Save | undefined;
  /** Where the config files are, whose histories follow a change of ACL. */
  configRoots?: readonly ConfigRoot[];
  onProgress?(progress: Progress): void;
}

const ATTEMPTS = 4;
const ACLS_IN_FLIGHT = 200;
const STEPS_PER_LOOK = 10_000;

/** Carries out a plan, and stops at the first node that is not as the plan found it. A failure is in the report. */
export async function runPlan(zk: Connection, plan: Plan, options: RunOptions = {}): Promise<Report> {
  const { configRoots = DEFAULT_CONFIG_ROOTS } = options;
  const { result, unprotected } = await withHistoriesFollowing(zk, configRoots, newAclsOf(plan), () => {
    const writer = new Writer(zk, plan);
    return new Run(writer, plan, options).finish().finally(() => writer.close());
  });
  return { ...result, unprotected: tallyOf(unprotected.map((path) => ({ path }))) };
}

class Run {
  readonly #writer: Writer;
  readonly #plan: Plan;
  readonly #options: RunOptions;
  readonly #due: Set<Step>;
  readonly #total: number;
  readonly #done: Counts = { created: 0, changed: 0, deleted: 0 };
  readonly #unsettled = new Map<string, Settlement>();
  #uncertain: Step[] = [];
  #gone = 0;

  constructor(writer: Writer, plan: Plan, options: RunOptions) {
    this.#writer = writer;
    this.#plan = plan;
    this.#options = options;
    this.#due = new Set(nodeSteps(plan));
    this.#total = this.#due.size;
  }

  async finish(): Promise<Omit<Report, 'unprotected'>> {
    let problem: ZoodeckError | undefined;
    let ending: Report['ending'] = 'done';
    try {
      await this.#runSteps();
    } catch (error) {
      const { signal } = this.#options;
      if (isZoodeckError(error)) problem = error;
      else if (!signal?.aborted || error !== signal.reason) throw error;
      ending = problem ? 'stopped' : 'cancelled';
    }
    for (const step of this.#uncertain) this.#due.delete(step);
    return {
      ending,
      problem: problem && { code: problem.code, details: problem.details },
      done: this.#done,
      gone: this.#gone,
      remaining: tallyOf([...this.#due]),
      uncertain: tallyOf(this.#uncertain),
      unsettled: tallyOf([...this.#unsettled.keys()].map((path) => ({ path }))),
      skipped: this.#plan.skipped,
    };
  }

  async #runSteps(): Promise<void> {
    const { fences, writes, acls, deletes } = this.#plan;
    const { zk } = this.#writer;
    if (isAtomic(zk, this.#plan)) return this.#transact([...writes, ...deletes]);

    // What is stale already is found before anything has been changed.
    for (const steps of chunksOf([...this.#due], STEPS_PER_LOOK)) await this.#verify(steps, false);
    try {
      await this.#setAcls(fences);
      for (const batch of batchesOf(zk, writes)) await this.#transact(batch);
    } finally {
      await this.#settle();
    }
    await this.#setAcls(acls);
    for (const batch of batchesOf(zk, deletes)) await this.#transact(batch);
  }

  async #verify(steps: Step[], isFenced: boolean): Promise<void> {
    this.#options.signal?.throwIfAborted();
    for (const step of await this.#writer.patiently(() => verify(this.#writer.zk, steps, isFenced))) {
      if (this.#due.delete(step)) this.#gone++;
    }
  }

  async #transact(batch: DataStep[]): Promise<void> {
    const { zk } = this.#writer;
    // The server itself refuses to create a node that has appeared.
    const onExisting = batch.filter(({ type }) => type !== 'create');
    for (let attempt = 1; ; attempt++) {
      await this.#verify(onExisting, true);
      const steps = batch.filter((step) => this.#due.has(step));
      if (steps.length === 0) return;
      const withdraw = await this.#options.save?.(steps.map(savedOf));
      try {
        await zk.multi(steps.flatMap(opsOf));
      } catch (error) {
        if (!(await this.#appliedDespite(error, steps))) {
          await withdraw?.();
          if (attempt < ATTEMPTS && hasCode(error, 'CONNECTION_LOSS', 'NO_NODE')) continue;
          throw error;
        }
      }
      return this.#applied(steps);
    }
  }

  /** Throws if that cannot be found out, and then the steps are reported as uncertain. */
  async #appliedDespite(error: unknown, steps: DataStep[]): Promise<boolean> {
    if (!hasCode(error, 'CONNECTION_LOSS', 'SESSION_EXPIRED', 'CLOSED')) return false;
    this.#uncertain = steps;
    const verdict = await this.#writer.patiently(() => wasApplied(this.#writer.zk, steps));
    if (verdict === undefined) throw error;
    this.#uncertain = [];
    return verdict;
  }

  async #setAcls(all: AclStep[]): Promise<void> {
    for (const steps of chunksOf(all, ACLS_IN_FLIGHT)) {
      await this.#verify(steps, false);
      // Never withdrawn: undo passes over a node whose ACL is still the old one.
      await this.#options.save?.(steps.map(savedOf));
      await allOf(steps, async (step) => {
        await this.#writer.setAcl(step.path, { acl: step.acl, version: step.found.stat.aversion }).catch((error) => {
          if (hasCode(error, 'UNAVAILABLE', 'SESSION_EXPIRED', 'CLOSED')) this.#uncertain.push(step);
          throw error;
        });
        this.#applied([step]);
      });
    }
  }

  /** Runs after a failure or a cancel too: no node is left with a temporary ACL if that can be helped. */
  async #settle(): Promise<void> {
    // Data that may have been written must not be handed back to the node's old readers.
    const doubtful = new Set(this.#uncertain.map(({ path }) => path));
    const due = [...this.#unsettled].filter(([path]) => !doubtful.has(path));
    let refusal: unknown;
    for (const some of chunksOf(due, ACLS_IN_FLIGHT)) {
      await allOf(some, async ([path, settlement]) => {
        await this.#writer.setAcl(path, settlement);
        this.#unsettled.delete(path);
      }).catch((error: unknown) => {
        if (hasCode(error, 'UNAVAILABLE')) throw error;
        refusal ??= error;
      });
    }
    if (refusal) throw refusal;
  }

  #applied(steps: Step[]): void {
    for (const step of steps) {
      if ('settle' in step && step.settle) this.#unsettled.set(step.path, step.settle);
      if (this.#due.delete(step)) this.#done[COUNTED_AS[step.type]]++;
    }
    this.#options.onProgress?.({ done: this.#total - this.#due.size, total: this.#total });
  }
}

/** Unlike `Promise.all`, it lets every call end before it throws, so that the report misses none. */
async function allOf<Item>(items: Item[], call: (item: Item) => Promise<void>): Promise<void> {
  for (const result of await Promise.allSettled(items.map(call))) if (result.status === 'rejected') throw result.reason;
}
