/** Programs poll config files. Each read asks ZooKeeper, but a file is decoded and masked again only if it has changed. */
import { lru } from 'tiny-lru';
import { memoizeByObject } from '@/lib/live';
import type { ConfigFile } from '@/lib/model/config/document';
import { type FileSnapshot, releaseOf, snapshotOfNodes, snapshotRootOf } from '@/lib/sdk/config/file-snapshot';
import { readSubtreeSnapshot, type SubtreeSnapshot } from '@/lib/sdk/config/subtree-snapshot';
import type { TreeContext } from '../cluster-context';
import type { SecretMasker } from '../secrets/secret-masker';
import { locateFile } from './open-file';

const REMEMBERED_FILES = 256;

/** By path. The references are weak, so that large files do not stay in memory. */
const lastReadsOf = memoizeByObject((_: SecretMasker) =>
  lru<WeakRef<{ snapshot: FileSnapshot; masked: ConfigFile }>>(REMEMBERED_FILES),
);

/** Null if there is no such file. */
export async function readMaskedFile(path: string, context: TreeContext): Promise<ConfigFile | null> {
  const { zk } = context.connections;
  const { file } = locateFile(path, context);
  const lastReads = lastReadsOf(context.masker);
  await zk.sync();
  const nodes = await readSubtreeSnapshot(zk, snapshotRootOf(file));
  const last = lastReads.get(path)?.deref();
  if (nodes && last && haveSameWrites(last.snapshot.nodes, nodes))
    return { ...last.masked, release: await releaseOf(zk, file, last.snapshot) };

  const snapshot = await snapshotOfNodes(zk, file, nodes);
  if (!snapshot) return null;
  const masked = await context.masker.maskDocumentPaced(path, snapshot.file);
  lastReads.set(path, new WeakRef({ snapshot, masked }));
  return masked;
}

/** The time counts too, since an ensemble that has lost its data uses its zxids again. */
function haveSameWrites(before: SubtreeSnapshot, now: SubtreeSnapshot): boolean {
  if (before.size !== now.size) return false;
  for (const [path, node] of now) {
    const [was, is] = [before.get(path)?.stat, node?.stat];
    if (!before.has(path) || was?.mzxid !== is?.mzxid || was?.pzxid !== is?.pzxid || was?.mtime !== is?.mtime)
      return false;
  }
  return true;
}
