import { isDigestHidden, isNoEasierToRead, isSameAcl } from '../../../model/acl';
import type { ExistingNodePolicy, SkipReason } from '../../../model/bulk/types';
import { parentOf } from '../../../model/paths';
import type { Acl, NodeData } from '../../../model/znode';
import { CREATOR_ACL_ENTRY } from '../../../model/znode';
import {
  addTemporaryAccess,
  type CreateStep,
  type ExistingNode,
  isSameData,
  nextVersion,
  type SetStep,
} from '../bulk-plan';
import { allowsAnyone, mayChangeAcl } from '../permission-probe';
import type { ExistingOrDeniedNode } from './node-reader';
import type { PlanBuilder } from './plan-builder';
import { addCounterRaises, addDataVersions, type MinimumCounters } from './sequence-counters';

/** A node as it should be. */
export interface DesiredNode {
  path: string;
  data: NodeData;
  /** Without one, a new node takes its parent's and an existing node keeps its own. */
  acl?: Acl | undefined;
  /** This client has read a node under that ACL, so it is one of the readers there. */
  wasRead?: boolean;
  /** Only needed as a parent: left alone if it exists. */
  implied?: boolean;
  /** Its data is not known, so it must not be created. */
  masked?: boolean | undefined;
  /** The data version to give it, if it is created. */
  version?: number | undefined;
}

interface PlannedCreate {
  step: CreateStep;
  acl: Acl;
  mayCreateChildren: boolean;
}

/**
 * Plans the writes that produce `desired`, which lists parents first, and that bring sequence counters up to
 * `counters`. Returns the nodes that will be created. `refine` may change those and `counters`, before the counters and
 * data versions are planned.
 */
export async function addWrites(
  builder: PlanBuilder,
  desired: readonly DesiredNode[],
  existing: ExistingNodePolicy,
  counters: MinimumCounters,
  refine?: (created: ReadonlyMap<string, CreateStep>) => Promise<void>,
) {
  const { pacer, probe } = builder;
  const paths = new Set<string>();
  await pacer.each(desired, ({ path }) => paths.add(parentOf(path)).add(path));
  await pacer.each(counters.keys(), (path) => paths.add(path));
  const present = await builder.reader.nodes([...paths]);
  const created = new Map<string, PlannedCreate>();

  await probe.askAhead(desired, ({ path, data, implied, masked }) => {
    if (masked || builder.isProtected(path)) return;
    const current = present.get(path);
    if (current) return existing === 'overwrite' && !implied ? askToOverwrite(builder, current, data) : undefined;
    const parent = present.get(parentOf(path));
    if (!mayHaveChildren(parent)) return;
    return Promise.all([probe.allow('create', path, parent), probe.allowTemporaryChild(parent)]);
  });
  await builder.planEach(desired, async (node) => {
    const current = present.get(node.path);
    if (current && node.implied) return;
    let skipReason: SkipReason | undefined;
    if (builder.isProtected(node.path)) skipReason = 'protected';
    else if (node.masked) skipReason = 'masked';
    else if (!current) skipReason = await addCreate(builder, node, created, present.get(parentOf(node.path)));
    else if ('error' in current) skipReason = 'denied';
    else if (current.stat.ephemeralOwner) skipReason = 'ephemeral';
    else if (existing === 'skip' && !isAsDesired(current, node)) skipReason = 'exists';
    else if (node.acl?.some(isDigestHidden)) skipReason = 'hiddenAcl';
    else skipReason = await addOverwrite(builder, node, current);
    if (skipReason) builder.skip(skipReason, node.path);
  });

  const steps = new Map<string, CreateStep>();
  const versions: { step: CreateStep; version: number }[] = [];
  await pacer.each(desired, ({ path, version }) => {
    const step = created.get(path)?.step;
    if (step) steps.set(path, step);
    if (step && version) versions.push({ step, version });
  });
  await refine?.(steps);
  await addCounterRaises(builder, counters, steps, present);
  await addDataVersions(builder, versions);
  return steps;
}

/** For `askAhead`: the question that `addOverwrite` will ask, if any. */
export function askToOverwrite({ probe }: PlanBuilder, node: ExistingOrDeniedNode | undefined, data: NodeData) {
  return node && 'stat' in node && !isSameData(data, node.data) ? probe.allow('write', node.path, node) : undefined;
}

function mayHaveChildren(node: ExistingOrDeniedNode | undefined): node is ExistingOrDeniedNode {
  return node !== undefined && !('stat' in node && node.stat.ephemeralOwner);
}

function isAsDesired(found: ExistingNode, { data, acl = found.acl }: DesiredNode): boolean {
  return isSameData(found.data, data) && isSameAcl(found.acl, acl);
}

async function addCreate(
  { plan, probe }: PlanBuilder,
  node: DesiredNode,
  created: Map<string, PlannedCreate>,
  presentParent: ExistingOrDeniedNode | undefined,
): Promise<SkipReason | undefined> {
  const { path, data } = node;
  const newParent = created.get(parentOf(path));
  if (!newParent) {
    if (!mayHaveChildren(presentParent)) return 'blocked';
    if (!(await probe.allow('create', path, presentParent))) return 'denied';
  }
  const parentAcl = newParent?.acl ?? (presentParent && 'acl' in presentParent ? presentParent.acl : undefined);
  const acl = node.acl ?? parentAcl;
  if (!acl || acl.some(isDigestHidden)) return 'hiddenAcl';

  if (newParent && !newParent.mayCreateChildren) addTemporaryAccess(newParent.step);
  if (!newParent && presentParent) plan.isUndoDenied ||= !(await probe.allowTemporaryChild(presentParent));
  const mayCreateChildren =
    allowsAnyone(acl, 'create') ||
    (node.wasRead === true && everyReaderMayCreate(acl)) ||
    (parentAcl !== undefined && (newParent?.mayCreateChildren ?? true) && isSameAcl(acl, parentAcl));
  const step: CreateStep = { type: 'create', path, data, acl };
  plan.writes.push(step);
  created.set(path, { step, acl, mayCreateChildren });
}

function everyReaderMayCreate(acl: Acl): boolean {
  return acl.every(({ permissions }) => permissions.includes('create') || !permissions.includes('read'));
}

/** Plans to give `found` the desired data and ACL, or returns why that cannot be done. */
export async function addOverwrite(
  { plan, probe }: PlanBuilder,
  { path, data, acl }: DesiredNode,
  found: ExistingNode,
): Promise<SkipReason | undefined> {
  const newAcl = acl && !isSameAcl(acl, found.acl) ? acl : undefined;
  if (newAcl && !mayChangeAcl(found.acl)) return 'denied';
  if (isSameData(data, found.data)) {
    if (newAcl) plan.acls.push({ type: 'acl', path, acl: newAcl, found });
    else plan.unchanged++;
    return;
  }

  const step: SetStep = { type: 'set', path, data, found };
  const mayWrite = await probe.allow('write', path, found);
  if (!newAcl && !mayWrite) return 'denied';
  if (newAcl && (!mayWrite || !isNoEasierToRead(found.acl, newAcl))) {
    // The node holds first the old data and then the new, so its temporary ACL admits only those who may read both.
    const stricter = [newAcl, found.acl].find((one) => [newAcl, found.acl].every((it) => isNoEasierToRead(one, it)));
    const version = nextVersion(found.stat.aversion);
    step.fence = [...(stricter ?? []), CREATOR_ACL_ENTRY];
    step.settle = { acl: newAcl, version };
    plan.fences.push({ type: 'acl', path, acl: step.fence, found, settle: { acl: found.acl, version } });
  } else if (newAcl) {
    step.settle = { acl: newAcl, version: found.stat.aversion };
  }
  plan.writes.push(step);
}

export function impliedNode(path: string): DesiredNode {
  return { path, data: new Uint8Array(), implied: true };
}
