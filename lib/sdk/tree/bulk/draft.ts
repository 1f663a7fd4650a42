import { addTo } from '../../../model/bulk/tally';
import type { SkipReason } from '../../../model/bulk/types';
import { ZoodeckError } from '../../../model/problems';
import { isProtected } from '../../../model/tree/rules';
import type { Connection } from '../../../zk';
import { findOversized } from './batches';
import { Rights } from './rights';
import { opsOf, type Plan } from './steps';
import { Survey } from './survey';

/** A plan in the making. */
export interface Draft {
  plan: Plan;
  survey: Survey;
  rights: Rights;
  isProtected(path: string): boolean;
  skip(reason: SkipReason, path: string): void;
}

export async function makePlan(zk: Connection, fill: (draft: Draft) => Promise<void>): Promise<Plan> {
  const plan: Plan = { fences: [], writes: [], acls: [], deletes: [], unchanged: 0, skipped: {}, leftOut: new Set() };
  await zk.sync();
  await fill({
    plan,
    survey: new Survey(zk),
    rights: new Rights(zk),
    isProtected: (path) => isProtected(path, zk.chroot),
    skip(reason, path) {
      plan.skipped[reason] ??= { count: 0, sample: [] };
      addTo(plan.skipped[reason], path);
      plan.leftOut.add(path);
    },
  });
  const oversized = findOversized(zk, plan.writes.flatMap(opsOf));
  if (oversized) throw new ZoodeckError('BULK_NODE_TOO_LARGE', { path: oversized });
  return plan;
}
