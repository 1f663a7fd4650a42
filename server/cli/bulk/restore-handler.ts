import { planRestore, type RestoreOptions } from '@/lib/admin/bulk';
import { parseConnectString } from '@/lib/zk';
import { type FilesOptions, withPastTree } from '../history/files-options';
import { printNotice } from '../output';
import { type BulkCommandOptions, planAndRun } from './handlers';

type RestoreCommandOptions = BulkCommandOptions & FilesOptions & Pick<RestoreOptions, 'prune' | 'onlyNode'>;

/** The files are read before it connects, since reading them blocks for longer than a session may be silent. */
export function restoreSubtree(path: string, options: RestoreCommandOptions): Promise<void> {
  const { files, at, prune, onlyNode } = options;
  return withPastTree({ files, at, chroot: parseConnectString(options.zk).chroot }, (tree) => {
    const { zxid, time } = tree.position;
    printNotice(`The source is the tree after the transaction ${zxid}, at ${new Date(time).toISOString()}.`);
    const kindsOf = async (paths: string[]) => paths.map((each) => tree.nodeAt(each));
    return planAndRun('restore', [path], options, (zk, planning) =>
      planRestore(zk, tree, path, { ...planning, prune, onlyNode, kindsOf }),
    );
  });
}
