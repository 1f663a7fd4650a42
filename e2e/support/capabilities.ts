/** What the ZooKeeper of this Vitest run can do. The product finds this out for itself, so tests go by the version. */
import { inject } from 'vitest';

/** The minor version of ZooKeeper 3 that brought each. */
const SINCE = {
  containers: 5,
  ttl: 5,
  removeWatches: 5,
  configNode: 5,
  /** Digests of the tree in the data files, and compressed snapshots. */
  digests: 6,
  auditLog: 6,
  multiRead: 6,
  persistentWatches: 6,
  /** A sequence counter that stays at its highest number, where older ones go on from the lowest. */
  stoppingCounters: 6,
  /** A write that waits for a quorum holds up only its own session, and not all the clients of its server. */
  sessionQueues: 6,
  whoAmI: 7,
  hardQuotas: 7,
  throttling: 7,
  enforcedSignIn: 7,
  /** No stat and no event for a node that may not be read. Debian's 3.8 has this fix too. */
  hiddenDeniedNodes: 8,
};

export type Capability = keyof typeof SINCE;

export function serverHas(capability: Capability): boolean {
  return Number(inject('zookeeperVersion').split('.')[1]) >= SINCE[capability];
}
