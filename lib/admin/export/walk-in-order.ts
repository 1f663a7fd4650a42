import { isProtectedPath, joinPath } from '../../model/paths';
import { sortNames } from '../../model/tree/natural-order';
import type { AclEntry, Stat } from '../../model/znode';
import { readAcls, readMany, readStats, type TreeReader } from '../../zk';

/** A node without its data. */
export interface NodeWithAcl {
  path: string;
  /** Undefined if it is denied. */
  access: { acl: AclEntry[]; stat: Stat } | undefined;
}

export interface OrderedReadOptions {
  /** Gives every node an empty ACL. Each ACL takes a request of its own, so this is several times faster. */
  skipAcls?: boolean | undefined;
}

/** A node that has been read, and is yielded once all before it have been. */
type QueuedNode = NodeWithAcl & { listed: boolean };

/** Children that are still to be read, the next one last. Bare names take far less memory than paths. */
interface UnreadSiblings {
  parent: string;
  names: string[];
}

/** How many nodes one round reads, and how far ahead it looks for them past those that are waiting. */
const WINDOW = 1000;
const MAX_LOOKAHEAD = 5000;
/** How many children may be listed ahead of their turn in one round. */
const NAMES_AHEAD = 5000;

/** Each node, then all below it, with siblings in natural order. It reads a window ahead, and no more. */
export async function* walkInOrder(
  zk: TreeReader,
  root: string,
  options?: OrderedReadOptions,
): AsyncGenerator<NodeWithAcl[]> {
  // A stack, with the next node on top.
  const pending: (QueuedNode | UnreadSiblings)[] = await readAclsAndStats(zk, [root], options);
  while (pending.length > 0) {
    const described = await readAclsAndStats(zk, takeWindow(pending), options);
    const window = root === '/' ? described.filter((node) => !isBuiltIn(node)) : described;
    const children = await listFirstParents(zk, window);
    for (const node of window.reverse()) {
      const names = children.get(node);
      if (names?.length) pending.push({ parent: node.path, names: sortNames(names).reverse() });
      pending.push(node);
    }
    const ready: NodeWithAcl[] = [];
    for (let next = pending.at(-1); next && 'listed' in next && next.listed; next = pending.at(-1)) {
      ready.push(next);
      pending.pop();
    }
    yield ready;
  }
}

/** The next nodes in order, with a bare path for each that has not been read. */
function takeWindow(pending: (QueuedNode | UnreadSiblings)[]): (QueuedNode | string)[] {
  const window: (QueuedNode | string)[] = [];
  for (let unread = 0; unread < WINDOW && window.length < MAX_LOOKAHEAD; ) {
    const next = pending.pop();
    if (!next) break;
    if ('listed' in next) {
      window.push(next);
      continue;
    }
    const names = next.names.splice(unread - WINDOW).reverse();
    for (const name of names) window.push(joinPath(next.parent, name));
    unread += names.length;
    if (next.names.length > 0) pending.push(next);
  }
  return window;
}

/** The server's own /zookeeper, which no transaction made. Under a chroot, a node of that name is a user's. */
function isBuiltIn({ path, access }: NodeWithAcl): boolean {
  return isProtectedPath(path, '') && access?.stat.czxid === '0x0';
}

/** Reads the ACL and stat of each bare path. Nodes that have gone are left out. */
export async function readAclsAndStats(
  zk: TreeReader,
  window: (QueuedNode | string)[],
  { skipAcls }: OrderedReadOptions = {},
): Promise<QueuedNode[]> {
  const paths = window.filter((item) => typeof item === 'string');
  const results = (await (skipAcls ? readWithoutAcls : readAcls)(zk, paths)).values();
  const nodes: QueuedNode[] = [];
  for (const item of window) {
    if (typeof item !== 'string') {
      nodes.push(item);
      continue;
    }
    const { value: access } = results.next();
    if (access && 'acl' in access) nodes.push({ path: item, access, listed: access.stat.numChildren === 0 });
    else if (access?.error === 'NO_AUTH') nodes.push({ path: item, access: undefined, listed: true });
  }
  return nodes;
}

async function readWithoutAcls(zk: TreeReader, paths: readonly string[]) {
  const results = await readStats(
    zk,
    paths.map((path) => ({ path })),
  );
  return results.map((result) => ('stat' in result ? { acl: [], stat: result.stat } : result));
}

/** Lists the children of the first parents in the window, and marks those parents as listed. */
async function listFirstParents(zk: TreeReader, window: QueuedNode[]): Promise<Map<QueuedNode, string[]>> {
  const parents: QueuedNode[] = [];
  let names = 0;
  for (const node of window.filter(({ listed }) => !listed)) {
    names += node.access?.stat.numChildren ?? 0;
    if (parents.length > 0 && names > NAMES_AHEAD) break;
    parents.push(node);
  }
  const results = await readMany(
    zk,
    parents.map(({ path, access }) => ({ type: 'children', path, knownSize: access?.stat })),
  );
  const children = new Map<QueuedNode, string[]>();
  for (const [index, node] of parents.entries()) {
    const result = results[index];
    node.listed = true;
    if (result && 'children' in result) children.set(node, result.children);
    else if (result?.error === 'NO_AUTH') node.access = undefined;
  }
  return children;
}
