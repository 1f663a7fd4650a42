import type { AclEntry } from '../../model/znode';
import { isSameAclVersion } from '../../model/znode';
import { type NodeContent, readMany, type TreeReader } from '../../zk';
import { type NodeWithAcl, type OrderedReadOptions, readAclsAndStats, walkInOrder } from './walk-in-order';

/** How much is read at a time. */
const CHUNK_BYTES = 4 * 2 ** 20;
const CHUNK_NODES = 2000;

export type WholeNode = NodeContent & { path: string; acl: AclEntry[] };
export type ReadNode = WholeNode | { path: string; denied: true };

/** The nodes of `walkInOrder` with their data. The server answers the next chunk's ACL reads while this one is used. */
export async function* readInOrder(
  zk: TreeReader,
  root: string,
  options?: OrderedReadOptions,
): AsyncGenerator<ReadNode[]> {
  const chunks = chunksBySize(walkInOrder(zk, root, options));
  for (let chunk = await chunks.next(); !chunk.done; ) {
    const reading = withData(zk, chunk.value);
    const next = chunks.next();
    // It is awaited in its turn, unless this chunk fails or the consumer leaves.
    next.catch(() => {});
    yield await reading;
    chunk = await next;
  }
}

async function* chunksBySize(batches: AsyncIterable<NodeWithAcl[]>): AsyncGenerator<NodeWithAcl[]> {
  for await (const nodes of batches) {
    let chunk: NodeWithAcl[] = [];
    let bytes = 0;
    for (const node of nodes) {
      chunk.push(node);
      bytes += node.access?.stat.dataLength ?? 0;
      if (bytes < CHUNK_BYTES && chunk.length < CHUNK_NODES) continue;
      yield chunk;
      [chunk, bytes] = [[], 0];
    }
    if (chunk.length > 0) yield chunk;
  }
}

async function withData(zk: TreeReader, chunk: NodeWithAcl[]): Promise<ReadNode[]> {
  const results = await readMany(
    zk,
    chunk.map(({ path, access }) => ({ type: 'data', path, knownSize: access?.stat })),
  );
  const nodes: ReadNode[] = [];
  for (const [index, { path, access }] of chunk.entries()) {
    const content = results[index];
    if (!content || ('error' in content && content.error === 'NO_NODE')) continue;
    if (!access || 'error' in content) {
      nodes.push({ path, denied: true });
    } else if (isSameAclVersion(access.stat, content.stat)) {
      nodes.push({ path, data: content.data, stat: content.stat, acl: access.acl });
    } else {
      // Data must not be filed under an ACL that it never had.
      nodes.push(...(await withData(zk, await readAclsAndStats(zk, [path]))));
    }
  }
  return nodes;
}
