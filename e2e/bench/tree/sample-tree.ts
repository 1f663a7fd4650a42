import type { WriteOp, ZooKeeper } from '@/lib/zk';

const DATA_BYTES = 100;
const NODES_PER_WRITE = 2000;

/** What is searched for. One node in a thousand has it in its data. */
export const NEEDLE = 'db-7.internal';

/** Nodes of 100 bytes of JSON, numbered level by level from the root, whose parents each have `fanOut` children. */
export class SampleTree {
  readonly root: string;
  readonly size: number;
  readonly #fanOut: number;

  constructor(root: string, size: number, fanOut: number) {
    this.root = root;
    this.size = size;
    this.#fanOut = fanOut;
  }

  pathOf(node: number): string {
    return node === 0 ? this.root : `${this.pathOf(Math.floor((node - 1) / this.#fanOut))}/node-${node}`;
  }

  dataOf(node: number): string {
    const host = node % 1000 === 0 ? NEEDLE : `app-${node % 97}.internal`;
    return `${`{"id":${node},"host":"${host}","port":8080,"note":"`.padEnd(DATA_BYTES - 2, 'x')}"}`;
  }

  /** Parents first. */
  get nodes(): number[] {
    return Array.from({ length: this.size }, (_, node) => node);
  }

  async create(zk: ZooKeeper): Promise<void> {
    const { nodes } = this;
    const creation = (node: number): WriteOp => ({
      type: 'create',
      path: this.pathOf(node),
      data: Buffer.from(this.dataOf(node)),
    });
    while (nodes.length > 0) await zk.multi(nodes.splice(0, NODES_PER_WRITE).map(creation));
  }
}
