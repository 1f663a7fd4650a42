/** Writes a tree as a snapshot that every ZooKeeper from 3.4 on can load. See docs/reference/data-files.md. */
import { createReadStream } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { type Acl, type HexId, OPEN_ACL } from '../../model/znode';
import { RequestWriter } from '../../zk';
import { adler32 } from './files/adler32';
import { viewOf } from './files/jute-cursor';
import { FORMAT_VERSION, OPEN_ACL_KEY, SNAPSHOT_MAGIC } from './files/snapshot-file';
import { CONTAINER_OWNER, TTL_OWNER } from './index/node-record';
import { temporaryPathOf, writeDurably } from './output-files';
import type { PastNode } from './types';

const CHUNK_BYTES = 2 ** 20;

export interface SnapshotContent {
  sessions: ReadonlyMap<HexId, number>;
  /** Parents first. */
  nodes: Iterable<readonly [path: string, node: PastNode]>;
}

/**
 * It writes no digest. A server that expects one carries on without, whereas 3.9 rejects a snapshot that has one if its
 * digests are off.
 */
export async function writeSnapshot(path: string, { sessions, nodes }: SnapshotContent): Promise<void> {
  // The table of ACLs comes before the nodes, but is known only after them.
  const acls = new AclTable();
  const nodesFile = temporaryPathOf(`${path}.nodes`);
  async function* content(): AsyncGenerator<Uint8Array> {
    yield encodeHead(sessions, acls);
    yield* createReadStream(nodesFile, { highWaterMark: CHUNK_BYTES });
  }
  try {
    await writeFile(nodesFile, encodeNodes(nodes, acls), { mode: 0o600 });
    await writeDurably(path, sealed(content()));
  } finally {
    await rm(nodesFile, { force: true });
  }
}

class AclTable {
  readonly entries: [key: number, acl: Acl][] = [];
  readonly #keys = new Map<string, number>([[JSON.stringify(OPEN_ACL), OPEN_ACL_KEY]]);

  keyOf(acl: Acl): number {
    // Most nodes have this one, and comparing its only entry is far quicker than building a text.
    if (acl.length === 1 && acl[0] === OPEN_ACL[0]) return OPEN_ACL_KEY;
    const text = JSON.stringify(acl);
    let key = this.#keys.get(text);
    if (key === undefined) {
      key = this.entries.length + 1;
      this.#keys.set(text, key);
      this.entries.push([key, acl]);
    }
    return key;
  }
}

const unsigned = (value: number) => BigInt.asUintN(64, BigInt(value));

function encodeHead(sessions: SnapshotContent['sessions'], acls: AclTable): Uint8Array {
  const out = new RequestWriter().int(SNAPSHOT_MAGIC).int(FORMAT_VERSION).long(unsigned(-1));
  out.int(sessions.size);
  for (const [id, timeout] of sessions) out.long(BigInt(id)).int(timeout);
  out.int(acls.entries.length);
  for (const [key, acl] of acls.entries) out.long(BigInt(key)).acl(acl);
  return out.bytes;
}

function* encodeNodes(nodes: SnapshotContent['nodes'], acls: AclTable): Generator<Uint8Array> {
  let out = new RequestWriter();
  for (const [path, node] of nodes) {
    const { stat } = node;
    out
      .string(path === '/' ? '' : path)
      .buffer(node.data)
      .long(unsigned(acls.keyOf(node.acl)));
    out.long(BigInt(stat.czxid)).long(BigInt(stat.mzxid)).long(unsigned(stat.ctime)).long(unsigned(stat.mtime));
    out.int(stat.version).int(node.counter).int(stat.aversion).long(storedOwnerOf(node)).long(BigInt(stat.pzxid));
    if (out.length < CHUNK_BYTES) continue;
    yield out.bytes;
    out = new RequestWriter();
  }
  yield out.string('/').bytes;
}

function storedOwnerOf({ isContainer, ttl, stat }: PastNode): bigint {
  if (isContainer) return CONTAINER_OWNER;
  return ttl === undefined ? BigInt(stat.ephemeralOwner ?? 0) : TTL_OWNER + BigInt(ttl);
}

async function* sealed(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let checksum = 1;
  for await (const chunk of chunks) {
    checksum = adler32(viewOf(chunk), 0, chunk.length, checksum);
    yield chunk;
  }
  yield new RequestWriter().long(BigInt(checksum >>> 0)).string('/').bytes;
}
