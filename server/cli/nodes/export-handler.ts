import { exportTree } from '@/lib/admin/export/export-tree';
import { CLI_IMPORT_LIMITS } from '@/lib/admin/export/read-import';
import { ZoodeckError } from '@/lib/model/errors';
import { ExportTally } from '@/lib/model/tree/export';
import { type TreeCommandOptions, withTree } from '../history/files-options';
import { pluralize, printNotice, writeStdout } from '../output';

/** An incomplete export is written to its end and then fails, so that a backup script notices. */
export function exportNodes(path: string, options: TreeCommandOptions): Promise<void> {
  return withTree(options, async (zk) => {
    const tally = new ExportTally();
    let bytes = 0;
    for await (const chunk of exportTree(zk, [path], tally)) {
      bytes += chunk.length;
      await writeStdout(chunk);
    }

    const { denied, masked, ephemeral } = tally.marked;
    printNotice(`Exported ${pluralize(tally.nodes - denied.count, 'node')}.`);
    if (tally.nodes > CLI_IMPORT_LIMITS.nodes || bytes > CLI_IMPORT_LIMITS.bytes) {
      printNotice('To import this much, give Node more memory with NODE_OPTIONS=--max-old-space-size=MIB.');
    }
    if (ephemeral.count > 0)
      printNotice(`Marked as ephemeral, for an import to skip: ${pluralize(ephemeral.count, 'node')}.`);
    for (const hidden of denied.paths) printNotice(`Denied: ${hidden}`);
    for (const hidden of masked.paths) printNotice(`ACL masked: ${hidden}`);
    if (!tally.complete) throw new ZoodeckError('EXPORT_INCOMPLETE', { denied: denied.count, masked: masked.count });
  });
}
