/** The file that marks a folder as an archive, and gives its format. See docs/reference/stored-formats.md. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ZoodeckError } from '../../../model/errors';
import { tryParseJson } from '../../../model/text';

export const MANIFEST_NAME = 'zoodeck-archive.json';

const HEADER = { format: 'zoodeck-archive', version: 1 } as const;

export interface Manifest {
  /** The real paths of the server's folders from which the newest transactions came. */
  source: readonly string[];
}

export function isArchive(folder: string): boolean {
  return existsSync(join(folder, MANIFEST_NAME));
}

export function formatManifest(manifest: Manifest): Uint8Array {
  return Buffer.from(`${JSON.stringify({ ...HEADER, ...manifest })}\n`);
}

/** It throws for a newer format. A damaged manifest only names no source, since the history does not depend on it. */
export function readManifest(folder: string): Manifest {
  const { version, source }: Record<string, unknown> = Object(tryParseJson(readFileSync(join(folder, MANIFEST_NAME))));
  if (typeof version === 'number' && version > HEADER.version) {
    throw new ZoodeckError('ARCHIVE_TOO_NEW', { path: folder, version });
  }
  return { source: Array.isArray(source) ? source.map(String) : [] };
}
