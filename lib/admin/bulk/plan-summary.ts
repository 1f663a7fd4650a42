import { tallyNodes, tallyPaths } from '../../model/bulk/path-tally';
import type { BulkSummary } from '../../model/bulk/types';
import type { ZooKeeper } from '../../zk';
import { type BulkPlan, nodeSteps, totalCounterSteps } from './bulk-plan';
import { isAtomic } from './write-batches';

export function summarizePlan(zk: ZooKeeper, plan: BulkPlan): BulkSummary {
  const { writes, raises, acls, deletes, unchanged, skipped } = plan;
  const sets = writes.filter(({ type }) => type === 'set');
  return {
    created: tallyNodes(writes.filter(({ type }) => type === 'create')),
    changed: tallyNodes([...sets, ...acls]),
    aclChanged: tallyNodes([...sets.filter(({ settle }) => settle), ...acls]),
    // From the top down, which tells a reader more.
    deleted: tallyNodes(deletes.toReversed()),
    unreadable: tallyNodes(deletes.filter(({ found }) => !found)),
    unchanged,
    raised: { ...tallyNodes(raises.toReversed()), steps: totalCounterSteps(raises) },
    countersLeft: tallyPaths(plan.countersLeft),
    versionsRestarted: tallyPaths(plan.versionsRestarted),
    lockedOut: tallyPaths(plan.lockedOut),
    madePersistent: plan.madePersistent && tallyPaths(plan.madePersistent),
    skipped,
    atomic: isAtomic(zk, plan),
  };
}

/** Measured: the step itself, and the stat and the buffers of the node that it found. */
const BYTES_PER_STEP = 700;

/** The nodes that it touches, and roughly the memory that it holds. */
export function planSizeOf(plan: BulkPlan): { nodes: number; bytes: number } {
  const steps = nodeSteps(plan);
  let bytes = steps.length * BYTES_PER_STEP;
  for (const step of steps) {
    bytes += step.path.length + ('data' in step ? (step.data?.length ?? 0) : 0);
    if ('found' in step) bytes += step.found?.data?.length ?? 0;
  }
  return { nodes: steps.length, bytes };
}
