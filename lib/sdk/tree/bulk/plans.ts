/** Planning reads the tree and changes nothing. What a plan holds is all that running it will do. */

import type { Existing, Transfer } from '../../../model/bulk/types';
import type { ImportedTree } from '../../../model/export/imported-tree';
import { isWithin, joinPath, lineageOf, parentOf } from '../../../model/paths';
import { ZoodeckError } from '../../../model/problems';
import { outermost } from '../../../model/tree/selection';
import type { Connection } from '../../../zk';
import { addDeletes, eligible } from './add-deletes';
import { addWrites, type Wanted } from './add-writes';
import { type Draft, makePlan } from './draft';
import type { Found, Plan } from './steps';
import { assertNodeCount } from './survey';

export function planDelete(zk: Connection, paths: readonly string[]): Promise<Plan> {
  return makePlan(zk, async (draft) => {
    const subtrees: Found[][] = [];
    for (const root of outermost(paths, (path) => path)) subtrees.push(await readSubtree(draft, root));
    await addDeletes(draft, subtrees.flat());
  });
}

/** Is shown each node that would be copied, and where to. It may throw. */
type CopyCheck = (source: Found, target: string) => void;

export function planCopy(
  zk: Connection,
  transfers: readonly Transfer[],
  existing: Existing,
  check?: CopyCheck,
): Promise<Plan> {
  return makePlan(zk, async (draft) => {
    await addCopies(draft, separate(transfers), existing, check);
  });
}

/** Only to places that are free: merging could leave a source deleted whose copy had been skipped. */
export function planMove(zk: Connection, transfers: readonly Transfer[], check?: CopyCheck): Promise<Plan> {
  return makePlan(zk, async (draft) => {
    const roots = separate(transfers);
    const [taken] = (await draft.survey.nodes(roots.map(({ to }) => to))).keys();
    if (taken) throw new ZoodeckError('NODE_EXISTS', { path: taken });
    const copied = await addCopies(draft, roots, 'skip', check);
    const sources = copied.map(({ source }) => source);
    await addDeletes(draft, sources, new Map(copied.map(({ source, path }) => [source.path, path])));
  });
}

export async function planImport(
  zk: Connection,
  tree: ImportedTree,
  parent: string,
  existing: Existing,
): Promise<Plan> {
  assertNodeCount(tree.nodes.length + tree.deletions.length);
  const place = (path: string) => rebase(path, { from: '/', to: parent });
  return makePlan(zk, async (draft) => {
    assertUnprotected(draft, parent);
    const wanted = tree.nodes.length > 0 ? lineageOf(parent).map(impliedNode) : [];
    for (const { path, data, acl, implied, ephemeral } of tree.nodes) {
      if (ephemeral) draft.skip('ephemeral', place(path));
      else wanted.push({ path: place(path), data, acl, implied });
    }
    await addWrites(draft, wanted, existing);

    const doomed = eligible(draft, (await draft.survey.nodes(tree.deletions.map(place))).values());
    if (existing === 'overwrite') await addDeletes(draft, doomed);
    else for (const { path } of doomed) draft.skip('exists', path);
  });
}

/** Gives the copies that will be new nodes. */
async function addCopies(draft: Draft, transfers: Transfer[], existing: Existing, check?: CopyCheck) {
  const copies: (Wanted & { source: Found })[] = [];
  for (const transfer of transfers) {
    assertUnprotected(draft, transfer.to);
    // A copy onto a node above a source may reach down into that source.
    const sourcesBelow = transfers.filter(({ from }) => isWithin(from, transfer.to));
    for (const source of await readSubtree(draft, transfer.from)) {
      const path = rebase(source.path, transfer);
      check?.(source, path);
      const reached = sourcesBelow.find(({ from }) => isWithin(path, from));
      if (reached) throw new ZoodeckError('INTO_ITSELF', { from: reached.from, to: path });
      copies.push({ path, data: source.data, acl: source.acl, wasRead: true, source });
    }
  }
  const parents = [...new Set(transfers.flatMap(({ to }) => lineageOf(parentOf(to))))].map(impliedNode);
  const created = await addWrites(draft, [...parents, ...copies], existing);
  return copies.filter(({ path }) => created.has(path));
}

async function readSubtree(draft: Draft, root: string): Promise<Found[]> {
  assertUnprotected(draft, root);
  return eligible(draft, await draft.survey.subtree(root, (path) => !draft.isProtected(path)));
}

function assertUnprotected(draft: Draft, path: string): void {
  if (draft.isProtected(path)) throw new ZoodeckError('PROTECTED_NODE', { path });
}

/** The transfers that are not part of another, once it is certain that none gets in another's way. */
function separate(transfers: readonly Transfer[]): Transfer[] {
  const roots = outermost(transfers, ({ from }) => from);
  for (const root of roots) {
    const { to } = root;
    const source = roots.find(({ from }) => isWithin(to, from));
    if (source) throw new ZoodeckError('INTO_ITSELF', { from: source.from, to });
    if (roots.some((other) => other !== root && isWithin(to, other.to))) {
      throw new ZoodeckError('SAME_DESTINATION', { path: to });
    }
  }
  return roots;
}

function rebase(path: string, { from, to }: Transfer): string {
  return path === from ? to : joinPath(to, path.slice(joinPath(from, '').length));
}

export function impliedNode(path: string): Wanted {
  return { path, data: new Uint8Array(), implied: true };
}
