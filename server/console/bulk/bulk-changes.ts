import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import type { Rights } from '@/lib/model/access';
import type { SavedNode } from '@/lib/model/bulk/saved';
import type { BulkKind, Job, Preview, Report, UndoHandle } from '@/lib/model/bulk/types';
import { ZoodeckError } from '@/lib/model/problems';
import { type Plan, planUndo, type RunOptions, runPlan, sizeOf, summarize, undoabilityOf } from '@/lib/sdk/tree/bulk';
import type { Connection } from '@/lib/zk';
import type { Store } from '@/server/store/store';
import type { Audit, AuditEvent } from '../audit/audit';
import type { Cluster } from '../cluster';
import { recheckAcls } from '../tree/watch-node';
import type { Actor } from '../use-case';
import { assertMayRun, assertMayUndo, mayFollow } from './access';
import { History } from './history';
import { Jobs } from './jobs';
import { Previews } from './previews';

/** One cluster's bulk changes, from preview to undo. */
export class BulkChanges {
  readonly jobs: Jobs;
  readonly history: History;
  readonly #previews = new Previews();
  readonly #zk: Connection;

  constructor(
    private readonly cluster: Cluster,
    store: Store,
    audit: Pick<Audit, 'record'>,
    log: Logger,
  ) {
    this.jobs = new Jobs(log, (job, report) => audit.record(endOf(job, report, cluster.settings.name)));
    this.history = new History(store.undo, cluster.settings.id);
    this.#zk = cluster.zk;
  }

  /** A preview or a job, unless it is hidden from this user. */
  find(id: string, rights: Rights): Pick<Job, 'kind' | 'paths'> | undefined {
    const change = this.#previews.find(id) ?? this.jobs.find(id);
    return change && mayFollow(rights, change) ? change : undefined;
  }

  preview(kind: BulkKind, paths: string[], plan: Plan, { name: user, rights }: Actor): Preview {
    assertMayRun(rights, plan);
    const id = randomUUID();
    const undoable = undoabilityOf(this.#zk, plan);
    this.#previews.add(id, { kind, user, paths, plan, undoable });
    return { id, undoable, ...summarize(this.#zk, plan) };
  }

  start(id: string, actor: Actor): Job {
    if (!this.find(id, actor.rights)) throw new ZoodeckError('NO_PREVIEW', {});
    const { kind, user, paths, plan, undoable } = this.#previews.take(id, actor.name);
    assertMayRun(actor.rights, plan);
    const at = Date.now();
    const progress = { done: 0, total: sizeOf(plan).nodes };
    return this.jobs.start({ id, kind, user, paths, startedAt: at, progress }, async (controls) => {
      const recording = undoable === 'yes' ? this.history.record({ id, kind, user, paths, at }) : undefined;
      const report = await this.#run(plan, { ...controls, save: recording?.save }).catch(async (error) => {
        await recording?.end(progress.total);
        throw error;
      });
      return { report, undo: await recording?.end(touchedBy(report)) };
    });
  }

  async undo(handle: UndoHandle, { name: user, rights }: Actor): Promise<Job> {
    const { nodes, release } = await this.history.claim(handle, (saved) => assertMayUndo(rights, saved));
    const progress = { done: 0, total: nodes.length };
    const job: Job = { id: randomUUID(), kind: 'undo', user, paths: handle.paths, startedAt: Date.now(), progress };
    return this.jobs.start(job, async (controls) => {
      let left: SavedNode[] | undefined;
      try {
        const plan = await planUndo(this.#zk, nodes);
        controls.onProgress({ done: 0, total: sizeOf(plan).nodes });
        const report = await this.#run(plan, controls);
        // What was saved of these may be the only copy.
        if (report.ending === 'done') left = nodes.filter(({ path }) => plan.leftOut.has(path));
        return { report };
      } finally {
        await release(left);
      }
    });
  }

  async #run(plan: Plan, options: RunOptions): Promise<Report> {
    const { browser, settings } = this.cluster;
    const report = await runPlan(this.#zk, plan, { ...options, configRoots: settings.configRoots });
    if (report.done.changed > 0) void recheckAcls(browser);
    return report;
  }
}

function endOf({ user, kind, paths }: Job, report: Report, cluster: string): AuditEvent {
  const outcome = report.ending === 'done' ? 'ok' : report.ending;
  return {
    user,
    action: `job.${kind}`,
    cluster,
    paths,
    outcome,
    problem: report.problem?.code,
    nodes: touchedBy(report),
  };
}

function touchedBy({ done, uncertain }: Report): number {
  return done.created + done.changed + done.deleted + uncertain.count;
}
