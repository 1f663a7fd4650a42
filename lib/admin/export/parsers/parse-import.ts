import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { Pacer } from '../../../live/incremental';
import { type ImportLimits, MIB, THIRD_PARTY_FORMAT_LIMITS } from '../../../model/bulk/limits';
import { ZoodeckError } from '../../../model/errors';
import { type Chunks, inPieces, peek } from '../byte-streams';
import type { ImportedTree } from '../imported-tree';
import { ImportedTreeBuilder } from './imported-tree-builder';
import { contentLines, countLineBreaks, type ImportLine } from './lines-and-fields';
import { parseZkuiExport, ZKUI_HEADER } from './zkui';
import { parseZoodeckExport } from './zoodeck';
import { parseZooNavigatorExport } from './zoonavigator';

const PIECE_BYTES = MIB / 4;

/** Some of a file's text, and the line on which it starts. */
interface TextPiece {
  text: string;
  line: number;
}

/**
 * Reads an unzipped export of any format, and lets the event loop run meanwhile. With `subtree`, a path in the file, it
 * keeps only that.
 */
export async function parseTreeImport(chunks: Chunks, limits: ImportLimits, subtree = '/'): Promise<ImportedTree> {
  const tree = new ImportedTreeBuilder(limits, subtree);
  const maxText = Math.min(limits.bytes, THIRD_PARTY_FORMAT_LIMITS.bytes);
  const [start, pieces] = await peek(decodePieces(chunks), ({ text }) => /\S/.test(text));
  if (!start) throw new ZoodeckError('IMPORT_EMPTY', {});
  const head = start.text.trimStart();
  if (head.startsWith('[')) return parseWholeText(start, pieces, maxText, tree);

  const [[first] = [], lines] = await peek(splitLines(pieces, maxText), ({ length }) => length > 0);
  if (first?.content.startsWith('{')) return parseZoodeckExport(lines, tree);
  const hasHeader = ZKUI_HEADER.test(head);
  if (hasHeader || /^-?\/[^/]/.test(first?.content ?? '')) return parseZkuiExport(lines, hasHeader, tree);
  throw first ? new ZoodeckError('IMPORT_UNKNOWN_FORMAT', { line: first.line }) : new ZoodeckError('IMPORT_EMPTY', {});
}

/** ZooNavigator's file is one JSON value. */
async function parseWholeText(
  start: TextPiece,
  pieces: AsyncIterable<TextPiece>,
  maxText: number,
  tree: ImportedTreeBuilder,
): Promise<ImportedTree> {
  if (start.line > maxText) throw tooLarge(maxText);
  let text = '\n'.repeat(start.line - 1);
  for await (const piece of pieces) {
    text += piece.text;
    if (text.length > maxText) throw tooLarge(maxText);
  }
  if (/^\s*\[\s*(\]|\{|$)/.test(text)) return parseZooNavigatorExport(text, tree);
  throw new ZoodeckError('IMPORT_UNKNOWN_FORMAT', { line: 1 + countLineBreaks(text, 0, text.indexOf('[')) });
}

/** Some lines at a time, since an export can be longer than the longest string. */
async function* splitLines(pieces: AsyncIterable<TextPiece>, maxText: number): AsyncGenerator<ImportLine[]> {
  /** What follows the last line break so far. */
  let rest: TextPiece | undefined;
  for await (const { text, line } of pieces) {
    rest ??= { text: '', line };
    const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    if (end > 0) {
      yield [...contentLines(rest.text + text.slice(0, end), rest.line)];
      rest = { text: '', line: line + countLineBreaks(text, 0, end) };
    }
    rest.text += text.slice(end);
    if (rest.text.length > maxText) throw tooLarge(maxText);
  }
  if (rest) yield [...contentLines(rest.text, rest.line)];
}

/** No piece ends between a CR and its LF. */
async function* decodePieces(chunks: Chunks): AsyncGenerator<TextPiece> {
  const pacer = new Pacer();
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let [heldBack, line] = ['', 1];
  for await (const bytes of inPieces(chunks, PIECE_BYTES)) {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
    const hasMore = bytes.length === PIECE_BYTES;
    const decoded = heldBack + decoder.decode(bytes, { stream: hasMore });
    heldBack = hasMore && decoded.endsWith('\r') ? '\r' : '';
    const text = heldBack ? decoded.slice(0, -1) : decoded;
    const damagedAt = text.search(/[\uFFFD\0]/);
    if (damagedAt >= 0) throw new ZoodeckError('IMPORT_NOT_TEXT', { line: line + countLineBreaks(text, 0, damagedAt) });
    yield { text, line };
    line += countLineBreaks(text, 0, text.length);
    if (pacer.isDue) await pacer.pause();
  }
}

function tooLarge(limit: number): ZoodeckError {
  return new ZoodeckError('IMPORT_TOO_LARGE', { limit: limit / MIB });
}
