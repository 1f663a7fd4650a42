import { decodeData, textToSearch } from '@/lib/admin/decode/decode-data';
import { searchTree } from '@/lib/admin/tree/search';
import { MAX_UNZIPPED_MIB, unwrapData } from '@/lib/model/node-data/gzip-and-java-wrapping';
import type { ScanProgress, TreeSearchQuery } from '@/lib/model/tree/search';
import { type TreeCommandOptions, withTree } from '../history/files-options';
import { escapeUnprintable, pluralize, printLines, printNotice, writeStdout } from '../output';

interface FindCommandOptions extends TreeCommandOptions {
  ignoreCase?: boolean;
  regex?: boolean;
  in?: TreeSearchQuery['parts'];
  json?: boolean;
}

export function printMatchingNodes(root: string, text: string, options: FindCommandOptions): Promise<void> {
  const query = { text, regex: options.regex ?? false, matchCase: !options.ignoreCase, parts: options.in ?? 'both' };
  return withTree(options, async (zk) => {
    let printed = 0;
    let last: ScanProgress | undefined;
    let unopened = 0;
    function textOf(data: Buffer, path: string): string {
      const { content, unwrapFailure } = unwrapData(data);
      if (unwrapFailure === 'gzipTooLarge' || unwrapFailure === 'gzipIrregular') unopened += 1;
      return textToSearch(content, decodeData({ path, content }));
    }

    await zk.sync();
    for await (const { found, progress } of searchTree(zk, root, query, { textOf })) {
      last = progress;
      if (found.length === 0) continue;
      if (options.json) {
        const items = found.map(({ describe }) => escapeUnprintable(JSON.stringify(describe())));
        await writeStdout((printed === 0 ? '[' : ',') + items.join(','));
      } else await printLines(found.map(({ path }) => path));
      printed += found.length;
    }
    if (options.json) await writeStdout(printed === 0 ? '[]\n' : ']\n');
    if (last?.unreadable) {
      printNotice(
        `${pluralize(last.unreadable, 'node')} could not be read. An ACL hides the data and whatever is below.`,
      );
    }
    if (unopened > 0) {
      const why = `damaged, in several parts or over ${MAX_UNZIPPED_MIB} MiB when unzipped`;
      printNotice(`The gzip data of ${pluralize(unopened, 'node')} was not searched, because it is ${why}.`);
    }
  });
}
