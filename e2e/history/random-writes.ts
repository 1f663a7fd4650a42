/** Seeded writes of every kind on a few paths, so that they collide, and what a client saw between them. */
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { serverHas } from '@/e2e/support/capabilities';
import { ignore } from '@/lib/model/errors';
import { type Acl, OPEN_ACL } from '@/lib/model/znode';
import type { TreeReader, WriteOp, ZooKeeper } from '@/lib/zk';

const TOPS = ['/a', '/b', '/名'];
const CHILDREN = TOPS.flatMap((top) => ['x', 'y', 'z'].map((name) => `${top}/${name}`));
const CHANGING = [...TOPS, ...CHILDREN, ...CHILDREN.map((child) => `${child}/leaf`)];
const SAMPLED = ['/', '/queue', '/members', '/marker', ...CHANGING];
const BALLAST = { parents: 12, children: 500 };

const numberedAcl = (number: number): Acl => [
  ...OPEN_ACL,
  { scheme: 'ip', id: `127.0.0.${number}`, permissions: ['read'] },
];

export interface Sample {
  zxid: string;
  nodes: unknown;
}

/** The ballast makes a snapshot take long enough for writes to happen during it. */
export async function prepareTree(zk: ZooKeeper): Promise<void> {
  const create = (path: string): WriteOp => ({ type: 'create', path, data: Buffer.from(path) });
  await zk.multi(['/queue', '/members', '/marker'].map(create));
  await zk.setAcl('/members', numberedAcl(0));
  for (let parent = 0; parent < BALLAST.parents; parent++) {
    const children = Array.from({ length: BALLAST.children }, (_, child) => `/ballast${parent}/${child}`);
    await zk.multi([`/ballast${parent}`, ...children].map(create));
  }
}

export function readSampledNodes(tree: TreeReader) {
  const read = async (path: string) => {
    const all = Promise.all([tree.getData(path), tree.getAcl(path), tree.getChildren(path)]);
    const [content, access, listing] = (await all.catch(ignore('NO_NODE'))) ?? [];
    return {
      path,
      data: content?.data?.toString('hex'),
      stat: content?.stat,
      acl: access?.acl,
      children: listing?.children.sort(),
    };
  };
  return Promise.all(SAMPLED.map(read));
}

/** Undefined if another transaction came between its two markers, as when the server removed a container. */
export async function takeSample(zk: ZooKeeper): Promise<Sample | undefined> {
  const mark = () => zk.setData('/marker', null);
  const [first, nodes, second] = await Promise.all([mark(), readSampledNodes(zk), mark()]);
  return BigInt(second.mzxid) === BigInt(first.mzxid) + 1n ? { zxid: first.mzxid, nodes } : undefined;
}

/**
 * A snapshot can lack an ACL that was first used while it was written, and ZooKeeper 3.8.0 then cannot start from it.
 * So until the last restart, `aclCount` must be 1, whose ACL `prepareTree` has put to use.
 */
export function randomWriter(seed: number, aclCount: number) {
  const random = mersenne(seed);
  const below = (limit: number) => uniformInt(random, 0, limit - 1);
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)] as Item;
  const data = () =>
    pick([null, Buffer.alloc(0), Buffer.from(Array.from({ length: 1 + below(40) }, () => below(256)))]);
  const acl = () => pick([OPEN_ACL, numberedAcl(below(aclCount))]);
  const kinds = [
    {},
    {},
    { mode: 'ephemeral' },
    ...(serverHas('containers') ? [{ mode: 'container' }, { ttl: 300 }] : []),
  ];

  const operations: (() => WriteOp)[] = [
    () => ({ type: 'create', path: pick(CHANGING), data: data(), acl: acl() }),
    () => ({ type: 'create', path: pick(CHANGING.slice(TOPS.length)), data: data(), ...pick(kinds) }),
    () => ({ type: 'create', path: '/queue/item-', data: data(), sequential: true }),
    () => ({ type: 'setData', path: pick(CHANGING), data: data() }),
    () => ({ type: 'delete', path: pick(CHANGING) }),
  ];
  const multi = () => Array.from({ length: 2 + below(2) }, () => pick(operations)());

  function single(zk: ZooKeeper): Promise<unknown> {
    const op = pick(operations)();
    if (op.type === 'create') return zk.create(op.path, op.data, op);
    return op.type === 'setData' ? zk.setData(op.path, op.data) : zk.delete(op.path);
  }

  const requests: ((zk: ZooKeeper) => Promise<unknown>)[] = [
    single,
    single,
    single,
    (zk) => zk.multi(multi()),
    (zk) => zk.multi([...multi(), { type: 'check', path: '/marker', version: -2 }]),
    (zk) => zk.setAcl(pick(CHANGING), acl()),
  ];
  const refusals = ignore('NO_NODE', 'NODE_EXISTS', 'NOT_EMPTY', 'BAD_VERSION', 'EPHEMERAL_PARENT');
  return (zk: ZooKeeper, count: number) =>
    Promise.all(Array.from({ length: count }, () => pick(requests)(zk).catch(refusals)));
}
