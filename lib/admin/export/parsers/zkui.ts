import { THIRD_PARTY_FORMAT_LIMITS } from '../../../model/bulk/limits';
import { ZoodeckError } from '../../../model/errors';
import type { ImportedTree } from '../imported-tree';
import type { ImportedTreeBuilder } from './imported-tree-builder';
import { assertImportDepth, type ImportLine } from './lines-and-fields';

export const ZKUI_HEADER = /^#App Config Dashboard \(ACD\) dump/;

/** What zkui exports in place of a password, to a user who is no administrator. */
const PASSWORD_PLACEHOLDER = 'SOPA/PIPA BLACKLISTED VALUE';
const LEAF = /^(\/[^=]*)=([^=]+)=(.*)$/s;

/** A line is `PARENT=NAME=VALUE`, or `-PATH` to delete. */
export async function parseZkuiExport(
  lines: AsyncIterable<ImportLine[]>,
  hasHeader: boolean,
  tree: ImportedTreeBuilder,
): Promise<ImportedTree> {
  tree.note('noKinds');
  tree.note('noAcls');
  tree.note('noCounters');
  for await (const some of lines) {
    await tree.pacer.each(some, ({ line, content, isLast }) => {
      // The only sign of truncation that the format has. A file that was typed has no header, and may end as it likes.
      if (isLast && hasHeader) throw new ZoodeckError('IMPORT_OPEN_LINE', { line });
      if (content.startsWith('-')) tree.delete(line, content.slice(1));
      else addLeaf(tree, line, content);
    });
  }
  return tree.finish('zkui');
}

function addLeaf(tree: ImportedTreeBuilder, line: number, content: string): void {
  const [, parent, name, value = ''] = LEAF.exec(content) ?? [];
  if (!parent) throw new ZoodeckError('IMPORT_SYNTAX', { line, expected: '/parent=name=value' });
  const path = `${parent === '/' ? '' : parent}/${name}`;
  assertImportDepth(line, path.split('/', THIRD_PARTY_FORMAT_LIMITS.depth + 2).length - 1);
  if (value.trim() === PASSWORD_PLACEHOLDER) {
    tree.leaveOut(line, path, 'withheld');
    return;
  }
  if (value.includes('\\n')) tree.note('lineBreaks', path);
  if (name === 'foo' && value === 'bar') tree.note('dummies', path);
  tree.add(line, { path, data: Buffer.from(value.replaceAll('\\n', '\n')), acl: undefined, ephemeral: false });
}
