import { parentOf } from '../../../model/paths';
import type { PastNode } from '../../history/types';
import type { CreateStep } from '../bulk-plan';
import type { PlanBuilder } from './plan-builder';
import type { MinimumCounters } from './sequence-counters';

/** No client can read this of a node, but the servers' files have it. The answers are in the order of `paths`. */
export type KindsOf = (paths: string[]) => Promise<(Pick<PastNode, 'isContainer' | 'ttl'> | undefined)[]>;

/** Makes new nodes the containers and TTL nodes that they were, if the servers allow that. */
export async function addNodeKinds(
  { plan, probe, pacer }: PlanBuilder,
  created: ReadonlyMap<string, CreateStep>,
  counters: MinimumCounters,
  kindsOf: KindsOf | undefined,
): Promise<void> {
  if (!kindsOf) return;
  const kinds = (await kindsOf([...created.keys()])).values();
  const parents = new Set<string>();
  await pacer.each(created.keys(), (path) => parents.add(parentOf(path)));
  const madePersistent: string[] = [];
  await pacer.each(created.values(), async (step) => {
    const { isContainer, ttl } = kinds.next().value ?? {};
    if (!isContainer && ttl === undefined) return;
    if (!(await probe.supports(isContainer ? 'container' : 'ttl'))) {
      madePersistent.push(step.path);
      return;
    }
    step.kind = isContainer ? { mode: 'container' } : { ttl };
    // The server removes an empty container once its counter has risen, even in the middle of this change.
    if (isContainer && !parents.has(step.path)) counters.delete(step.path);
  });
  plan.madePersistent = madePersistent;
}
