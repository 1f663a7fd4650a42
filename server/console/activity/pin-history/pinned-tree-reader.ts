import { ZoodeckError } from '@/lib/model/errors';
import { isWithin, nameOf, parentOf } from '@/lib/model/paths';
import type { AclEntry, Stat } from '@/lib/model/znode';
import type { NodeContent, ReadFailure, ReadOp, ReadResults, TreeReader } from '@/lib/zk';

export interface KeptNode extends NodeContent {
  acl: AclEntry[];
  counter: number;
}

/**
 * A subtree as a pin saw it, and the nodes above it. A node that is `unknown`, like any that the pin does not reach, is
 * denied, so that no reader can take it for empty or for missing.
 */
export class PinnedTreeReader implements TreeReader {
  readonly #children = new Map<string, string[]>();

  constructor(
    readonly chroot: string,
    private readonly pinRoot: string,
    private readonly nodes: ReadonlyMap<string, KeptNode | 'unknown'>,
  ) {
    for (const path of nodes.keys()) {
      if (path === '/') continue;
      const siblings = this.#children.get(parentOf(path)) ?? [];
      siblings.push(nameOf(path));
      this.#children.set(parentOf(path), siblings);
    }
  }

  async exists(path: string) {
    return this.nodes.has(path) || !isWithin(path, this.pinRoot) ? this.#found(path).stat : null;
  }

  async getData(path: string) {
    const { data, stat } = this.#found(path);
    return { data, stat };
  }

  async getChildren(path: string) {
    const { children, stat } = this.#found(path);
    return { children, stat };
  }

  async getAcl(path: string) {
    const { acl, stat } = this.#found(path);
    return { acl, stat };
  }

  async multiRead<const Ops extends readonly ReadOp[]>(ops: Ops) {
    return ops.map(({ type, path }) => {
      const node = this.#read(path);
      if ('error' in node) return node;
      return type === 'data' ? { data: node.data, stat: node.stat } : { children: node.children };
    }) as ReadResults<Ops>;
  }

  async sync(): Promise<void> {}

  #found(path: string) {
    const node = this.#read(path);
    if ('error' in node) throw new ZoodeckError(node.error, { path });
    return node;
  }

  #read(path: string): (KeptNode & { children: string[] }) | ReadFailure {
    const node = this.nodes.get(path);
    if (node === 'unknown' || !isWithin(path, this.pinRoot)) return { error: 'NO_AUTH' };
    if (!node) return { error: 'NO_NODE' };
    const children = this.#children.get(path) ?? [];
    // A version's own stat is older than the changes to its children.
    const stat: Stat = {
      ...node.stat,
      numChildren: children.length,
      cversion: (2 * node.counter - children.length) | 0,
    };
    return { ...node, stat, children };
  }
}
