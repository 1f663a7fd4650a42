import { ZoodeckError } from '../../../model/errors';
import { parentOf, pathPrefixes } from '../../../model/paths';
import type { Connection, TreeReader } from '../../../zk';
import { assertUnprotected } from '../../tree/node-writes';
import type { BulkPlan } from '../bulk-plan';
import { addDeletes, eligibleNodes } from './delete-steps';
import { type ExistingOrDeniedNode, NodeReader } from './node-reader';
import { makePlan, type PlanBuilder, type PlanOptions } from './plan-builder';
import { findKeptConfigNodes, type KeptConfigNodes } from './restore-config';
import { addNodeKinds, type KindsOf } from './restore-kinds';
import { MinimumCounters, sequenceNumberIn } from './sequence-counters';
import { addWrites, type DesiredNode } from './write-steps';

export interface RestoreOptions extends PlanOptions {
  /** Deletes the nodes that the source lacks. */
  prune?: boolean | undefined;
  /** Leaves everything below the node as it is. */
  onlyNode?: boolean | undefined;
  /** Without it, every node that is created is persistent. */
  kindsOf?: KindsOf | undefined;
  /** Whether the source denies this node because it does not have it whole, and not because of who asks. */
  isNotKept?: ((path: string) => boolean) | undefined;
}

type NodesByPath = ReadonlyMap<string, ExistingOrDeniedNode>;

/** Makes the subtree at `root` what it is in `source`, which is the same tree at an earlier instant. */
export function planRestore(
  zk: Connection,
  source: TreeReader,
  root: string,
  options: RestoreOptions = {},
): Promise<BulkPlan> {
  const { prune, onlyNode, kindsOf, isNotKept, limits, onPlanProgress: onProgress } = options;
  return makePlan(zk, options, async (builder) => {
    const { pacer, isProtected } = builder;
    assertUnprotected(builder.zk, root);
    const reader = new NodeReader(source, pacer, { limits, onProgress });
    const steps = ['/', ...pathPrefixes(root)];
    const [past, live] = [await reader.nodes(steps), await builder.reader.list(steps)];
    const livePaths = new Set(live.map(({ path }) => path));
    if (!livePaths.has('/')) throw new ZoodeckError('RESTORE_NO_CHROOT', { chroot: zk.chroot });
    const isPruning = prune && livePaths.has(root);
    if (!past.has(root) && (!isPruning || root === '/')) {
      throw new ZoodeckError('RESTORE_NOT_THERE', { path: root, chroot: zk.chroot, variant: zk.chroot && 'chroot' });
    }

    const descend = (path: string) => !onlyNode && !isProtected(path);
    const subtree = past.has(root) ? await reader.subtrees([root], descend) : [];
    await pacer.each(subtree, (node) => past.set(node.path, node));
    // What lay below a node that the source hides is unknown, so none of it counts as newer.
    const isKnown = (path: string) => descend(path) && !isDenied(past.get(path));
    const listed = isPruning ? await builder.reader.listSubtrees([root], isKnown) : [];
    const config = await findKeptConfigNodes(builder, root, past, listed);

    const missingParents = steps.slice(0, -1).flatMap((path) => (livePaths.has(path) ? [] : (past.get(path) ?? [])));
    const { desired, counters } = await desiredState(
      builder,
      config.inWritingOrder([...missingParents, ...subtree]),
      isNotKept,
    );
    // A parent that has been created anew would give the restored node's number out again.
    const parent = past.get(parentOf(root));
    if (subtree.length > 0 && parent && 'counter' in parent && sequenceNumberIn(root) < parent.counter) {
      counters.atLeast(parent.path, parent.counter);
    }
    await addWrites(builder, desired, 'overwrite', counters, (created) =>
      addNodeKinds(builder, created, counters, kindsOf),
    );
    await addPruning(builder, listed, past, config);
  });
}

function isDenied(node: ExistingOrDeniedNode | undefined): boolean {
  return node !== undefined && 'error' in node;
}

async function desiredState(
  builder: PlanBuilder,
  nodes: readonly ExistingOrDeniedNode[],
  isNotKept: RestoreOptions['isNotKept'],
) {
  const readable: ExistingOrDeniedNode[] = [];
  await builder.pacer.each(nodes, (node) => {
    if (isDenied(node) && !builder.isProtected(node.path))
      builder.skip(isNotKept?.(node.path) ? 'notKept' : 'hiddenPast', node.path);
    else readable.push(node);
  });
  const desired: DesiredNode[] = [];
  const counters = new MinimumCounters();
  await builder.pacer.each(await eligibleNodes(builder, readable), ({ path, data, acl, stat, counter }) => {
    desired.push({ path, data, acl, version: stat.version });
    counters.atLeast(path, counter);
  });
  return { desired, counters };
}

async function addPruning(
  builder: PlanBuilder,
  listed: readonly { path: string }[],
  past: NodesByPath,
  config: KeptConfigNodes,
): Promise<void> {
  const newer: string[] = [];
  await builder.pacer.each(listed, ({ path }) => past.has(path) || config.mustStay(path) || newer.push(path));
  // With their data, since a journal must hold all that an undo needs.
  const nodes = await builder.reader.nodes(newer);
  await addDeletes(builder, await eligibleNodes(builder, nodes.values()));
}
