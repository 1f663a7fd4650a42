import type { BulkJob, BulkReport } from '@/lib/model/bulk/types';
import type { ClusterSettings } from '../cluster-connections';
import type { AuditLog } from './audit-log';
import { configKeysAtNodes } from './changed-config-keys';

/** Keeps one audit entry for each of a cluster's jobs, from before its first write to its end. */
export class BulkJobAudit {
  readonly #completions = new Map<string, Awaited<ReturnType<AuditLog['begin']>>>();

  constructor(
    private readonly audit: AuditLog,
    private readonly cluster: ClusterSettings,
  ) {}

  /** `steps` name the nodes that the job is about to write. */
  async begin(job: BulkJob, steps: readonly { path: string }[]): Promise<void> {
    const written = steps.map(({ path }) => path);
    const keys = configKeysAtNodes(this.cluster.configRoots, written);
    this.#completions.set(job.id, await this.audit.begin({ ...this.#intentOf(job), keys }));
  }

  /** It also records a job that ended before `begin` was called. */
  end(job: BulkJob, { ending, error }: BulkReport, nodes: number): void {
    const result = { outcome: ending === 'done' ? 'ok' : ending, problem: error?.code, nodes } as const;
    const complete = this.#completions.get(job.id);
    this.#completions.delete(job.id);
    if (complete) complete(result);
    else this.audit.record({ ...this.#intentOf(job), ...result });
  }

  #intentOf({ user, kind, paths, subject }: BulkJob) {
    return { user, action: `job.${kind}`, cluster: this.cluster.name, paths, subject };
  }
}
