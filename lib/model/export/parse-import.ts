import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { ZoodeckError } from '../problems';
import type { ImportedTree } from './imported-tree';
import type { ImportLimits } from './limits';
import { readZkui, ZKUI_HEADER } from './read-zkui';
import { readZoodeck } from './read-zoodeck';
import { readZooNavigator } from './read-zoonavigator';
import { contentLines, countBreaks } from './syntax';

/** Reads an unzipped export of any format. */
export function parseImport(bytes: Uint8Array, limits: ImportLimits): ImportedTree {
  const text = legacyHookDecode(bytes, 'utf-8');
  const damagedAt = text.search(/[\uFFFD\0]/);
  if (damagedAt >= 0) throw new ZoodeckError('IMPORT_NOT_TEXT', { line: countBreaks(text, 0, damagedAt) + 1 });

  const [first] = contentLines(text);
  if (ZKUI_HEADER.test(text) || /^-?\/[^/]/.test(first?.content ?? '')) return readZkui(text, limits);
  if (!first) throw new ZoodeckError('IMPORT_EMPTY', {});
  if (first.content.startsWith('{')) return readZoodeck(text, limits);
  if (/^\s*\[\s*(\]|\{|$)/.test(text)) return readZooNavigator(text, limits);
  throw new ZoodeckError('IMPORT_UNKNOWN_FORMAT', { line: first.line });
}
