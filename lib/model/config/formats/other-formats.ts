import { ZoodeckError } from '../../problems';
import { linesOf } from '../../text';

const COMMENT_OR_BLANK = /^\s*([#!]|\/\/|$)/;
const JSON_START = /^\s*(\{\s*("|\}|$)|\[\s*([{"\]]|$))/;
const XML_START = /^\s*<(\?xml|!DOCTYPE|properties)/;
const YAML_MARKER = /^(---(\s|$)|\s*- +[^\s=:])/;
/** `name:`, with nothing after it but an anchor, the sign of a block of text, or a comment. */
const YAML_PARENT = /^\s*[^\s=:]+:(\s+(&\S+|[|>][+-]?))?(\s+#.*|\s*)$/;

const indentOf = (line: string) => line.search(/\S/);

/** Nearly any text loads as `.properties`, so this refuses what is plainly something else. */
export function assertNotOtherFormat(text: string): void {
  let previous: string | undefined;
  for (const [index, line] of linesOf(text).entries()) {
    const isContinuation = previous?.endsWith('\\');
    if (!isContinuation && COMMENT_OR_BLANK.test(line)) continue;
    const format = isContinuation ? undefined : formatOfLine(line, previous);
    if (format) throw new ZoodeckError('NOT_PROPERTIES', { line: index + 1, format });
    // Only its backslash matters of a line that is part of a value.
    previous = isContinuation && !line.endsWith('\\') ? '' : line;
  }
}

function formatOfLine(line: string, previous: string | undefined): string | undefined {
  if (YAML_MARKER.test(line)) return 'YAML';
  if (previous !== undefined)
    return YAML_PARENT.test(previous) && indentOf(line) > indentOf(previous) ? 'YAML' : undefined;
  if (JSON_START.test(line)) return 'JSON';
  return XML_START.test(line) ? 'XML' : undefined;
}
