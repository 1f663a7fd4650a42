import type { Counts, Skipped } from '../../../model/bulk/types';
import type { AclEntry, NodeData, Stat } from '../../../model/node';
import type { WriteOp } from '../../../zk';

export type Acl = readonly AclEntry[];

/** A node as it was when the plan was made. */
export interface Found {
  path: string;
  data: NodeData;
  acl: Acl;
  stat: Stat;
}

/** The ACL that a node gets once the writes have ended, however they end. `version` is its aversion until then. */
export interface Settlement {
  acl: Acl;
  version: number;
}

export interface CreateStep {
  type: 'create';
  path: string;
  data: NodeData;
  acl: Acl;
  settle?: Settlement;
}

export interface SetStep {
  type: 'set';
  path: string;
  data: NodeData;
  found: Found;
  /** The ACL that an earlier step puts on the node. */
  fence?: Acl;
  settle?: Settlement;
}

export interface AclStep {
  type: 'acl';
  path: string;
  acl: Acl;
  found: Found;
  settle?: Settlement;
}

export interface DeleteStep {
  type: 'delete';
  path: string;
  found: Found;
  /** In a move: where it has been copied to. */
  copy?: string | undefined;
}

/** ZooKeeper's transactions cannot change an ACL. */
export type DataStep = CreateStep | SetStep | DeleteStep;
export type Step = DataStep | AclStep;

/** Every write of a bulk change, in the order of these lists. */
export interface Plan {
  /** Temporary ACLs, for nodes whose present readers must not see the data that is coming. */
  fences: AclStep[];
  /** Parents first. */
  writes: (CreateStep | SetStep)[];
  /** For nodes of which only the ACL changes. */
  acls: AclStep[];
  /** Children first. */
  deletes: DeleteStep[];
  unchanged: number;
  skipped: Skipped;
  /** Every path in `skipped`, which keeps only samples. */
  leftOut: Set<string>;
}

export const COUNTED_AS: Record<Step['type'], keyof Counts> = {
  create: 'created',
  set: 'changed',
  acl: 'changed',
  delete: 'deleted',
};

/** One step for each node that the plan touches. */
export function nodeSteps({ writes, acls, deletes }: Plan): Step[] {
  return [...writes, ...acls, ...deletes];
}

/** The ACLs that the plan gives to nodes that exist. */
export function newAclsOf({ writes, acls }: Plan): Map<string, Acl> {
  const settled = writes.flatMap(({ type, path, settle }) => (type === 'set' && settle ? [{ path, ...settle }] : []));
  return new Map([...settled, ...acls].map(({ path, acl }) => [path, acl]));
}

export function opsOf(step: DataStep): WriteOp[] {
  const { path } = step;
  if (step.type === 'create') return [{ type: 'create', path, data: step.data, acl: step.acl }];
  const { version } = step.found.stat;
  if (step.type === 'set') return [{ type: 'setData', path, data: step.data, version }];
  const remove: WriteOp = { type: 'delete', path, version };
  return step.copy ? [{ type: 'check', path: step.copy, version: 0 }, remove] : [remove];
}

export function isSameData(a: NodeData, b: NodeData): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b;
}
