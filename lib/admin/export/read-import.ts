import { constants } from 'node:buffer';
import { pipeline, Readable } from 'node:stream';
import { getHeapStatistics } from 'node:v8';
import { createGunzip } from 'node:zlib';
import { BULK_LIMITS, type ImportLimits, MIB } from '../../model/bulk/limits';
import { ZoodeckError } from '../../model/errors';
import { inPieces, peek } from './byte-streams';
import type { ImportedTree } from './imported-tree';
import { parseTreeImport } from './parsers/parse-import';

const GZIP_MAGIC = Buffer.of(0x1f, 0x8b);
const CHUNK_BYTES = MIB / 4;

const HEAP = getHeapStatistics().heap_size_limit;
const HEAP_PER_NODE = 2048;

/** A command has its process to itself, so it takes as much as Node's heap has room for. */
export const CLI_IMPORT_LIMITS: ImportLimits = {
  nodes: Math.max(BULK_LIMITS.nodes, Math.floor(HEAP / HEAP_PER_NODE)),
  bytes: Math.min(Math.max(BULK_LIMITS.bytes, Math.floor(HEAP / 4 / MIB) * MIB), constants.MAX_LENGTH),
};

/**
 * Reads and validates a whole export of Zoodeck, ZooNavigator or zkui, gzipped or not. It stops reading at a limit. With
 * `subtree`, a path in the file, the limits apply to that alone, and the rest is checked as it passes.
 */
export async function readImport(
  bytes: AsyncIterable<Uint8Array>,
  limits = CLI_IMPORT_LIMITS,
  subtree = '/',
): Promise<ImportedTree> {
  const isWhole = subtree === '/';
  const limit = isWhole ? limits.bytes : (limits.searchedBytes ?? Number.POSITIVE_INFINITY);
  const [start, file] = await peek(inPieces(atMost(limit, bytes), CHUNK_BYTES));
  try {
    const plain = GZIP_MAGIC.equals(start?.subarray(0, 2) ?? Buffer.of()) ? atMost(limit, unzip(file)) : file;
    // Reading costs far less than parsing, so a file that is too large is refused quickly.
    return await parseTreeImport(isWhole ? await collect(plain) : plain, limits, subtree);
  } finally {
    await file.return(undefined);
  }
}

async function* atMost(limit: number, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > limit) throw new ZoodeckError('IMPORT_TOO_LARGE', { limit: limit / MIB });
    yield chunk;
  }
}

async function collect(bytes: AsyncIterable<Uint8Array>): Promise<Uint8Array[]> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bytes) chunks.push(chunk);
  return chunks;
}

async function* unzip(file: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    // A failure of either stream comes out of the last one.
    yield* pipeline(Readable.from(file), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (cause) {
    const isDamaged = (cause as NodeJS.ErrnoException).code?.startsWith('Z_');
    throw isDamaged ? new ZoodeckError('IMPORT_BAD_GZIP', {}, { cause }) : cause;
  }
}
