/** `key=value` and `key: value` in any text: properties, queries, JSON, YAML, attributes and prose. In one pass. */
import { jsonOf } from '../text';
import { cover, isNameField, type Masking, nestedKey } from './masking';
import { matchAt, valueSpan } from './value-span';

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const TOKEN = new RegExp(String.raw`${STRING}|\\.|[\p{L}\p{N}_][\p{L}\p{N}_.[\]-]*|[{}>\n]`, 'gu');
const AFTER_WORD = /(?:\\*["'])?[ \t]*\\?(?::=|=>|=|：|:(?!\/\/))[ \t]*/y;
const AFTER_STRING = /(?:[ \t]*=>?|\s*:(?:\s*(?=["[{]))?)[ \t]*/y;
const SINGLE_QUOTED = /'([^'\n]*(?:''[^'\n]*)*)'(?=,)/y;
const NAME = /"([^"\n]{0,200})|'?([^\s',;]{0,200})/y;

/** `maskInner` is given the content of each string, since that may be a text of any format in turn. */
export function maskPairs(text: string, masking: Masking, maskInner: (text: string) => string): string {
  const nesting = new Nesting();
  let masked = '';
  let copied = 0;
  let at = 0;

  function replace(start: number, end: number, replacement: string): void {
    masked += text.slice(copied, start) + replacement;
    copied = end;
  }

  /** A double quote within them opens no string. */
  function passSingleQuotes(): void {
    const [spelled = '', content = ''] = matchAt(SINGLE_QUOTED, text, at) ?? [];
    if (!content.includes('"')) return;
    replace(at, at + spelled.length, `'${maskInner(content)}'`);
    at += spelled.length;
  }

  for (let token = matchAt(TOKEN, text, at); token; token = matchAt(TOKEN, text, at)) {
    const { 0: spelled, index } = token;
    at = index + spelled.length;
    if (nesting.passes(spelled, at)) continue;

    const isQuoted = spelled.startsWith('"');
    if (isQuoted && isStrayQuote(spelled, text[index - 1], text[at])) {
      at = index + 1;
      continue;
    }
    const word = isQuoted ? unquoted(spelled) : spelled;
    const inner = isQuoted ? maskInner(word) : word;
    if (inner !== word) replace(index, at, JSON.stringify(inner));

    const separator = matchAt(isQuoted ? AFTER_STRING : AFTER_WORD, text, at)?.[0];
    const column = nesting.columnOf(index);
    const isHost = text.endsWith('://', index) || text[index - 1] === '@';
    if (separator === undefined || (isHost && separator === ':')) continue;

    at += separator.length;
    const place = { after: text[index - 1] ?? '', isQuoted, column: separator.includes(':') ? column : undefined };
    const keys = nesting.enter(word, place.column);
    if (isNameField(word)) nesting.named = matchAt(NAME, text, at)?.slice(1).join('') ?? '';
    const span = keys.some((key) => masking.isSecret(key)) ? valueSpan(text, at, place) : undefined;
    if (!span) {
      passSingleQuotes();
      continue;
    }

    const value = text.slice(span.start, span.end);
    const shown = cover(value, masking);
    const hasQuotes = span.start > at;
    if (shown !== value) replace(span.start, span.end, isQuoted && !hasQuotes ? `"${shown}"` : shown);
    at = span.end + (span.start - at);
  }
  return masked + text.slice(copied);
}

/** As in `5" disk, password="x"`, where the first quote opens nothing and what seems its end opens a value. */
function isStrayQuote(spelled: string, before = ' ', after = ' '): boolean {
  return /[\p{L}\p{N}]/u.test(before + after) || (/[=:][ \t]*"$/.test(spelled) && !/[\s,;:)}\]/>]/.test(after));
}

function unquoted(spelled: string): string {
  const text = spelled.includes('\\') ? jsonOf(spelled) : undefined;
  return typeof text === 'string' ? text : spelled.slice(1, -1);
}

/** The keys that a key lies within, by braces and by indentation. */
class Nesting {
  /** What the last `name` or `key` field said. It speaks for the next `value` field. */
  named = '';
  readonly #braces: string[] = [];
  readonly #indented: { column: number; key: string }[] = [];
  #lastKey = '';
  /** Undefined once the line has had a word. */
  #lineStart: number | undefined = 0;

  /** Takes note of punctuation, and says whether the token was that. */
  passes(token: string, end: number): boolean {
    if (token === '\n') this.#lineStart = end;
    else if (token === '{') this.#braces.push(this.#lastKey);
    else if (token === '}') [this.#lastKey, this.named] = [this.#braces.pop() ?? '', ''];
    else if (token === '>') this.named = '';
    else return token.startsWith('\\');
    return true;
  }

  /** Of the first word of a line. */
  columnOf(index: number): number | undefined {
    const start = this.#lineStart;
    this.#lineStart = undefined;
    return start === undefined ? undefined : index - start;
  }

  /** The names that the value of `word` goes by. */
  enter(word: string, column: number | undefined): string[] {
    const isByIndent = column !== undefined && this.#braces.length === 0;
    while (isByIndent && (this.#indented.at(-1)?.column ?? -1) >= column) this.#indented.pop();
    const key = nestedKey(isByIndent ? this.#indented.at(-1)?.key : this.#braces.at(-1), word);
    if (isByIndent) this.#indented.push({ column, key });
    this.#lastKey = key;
    return /^value$/i.test(word) ? [key, this.named] : [key];
  }
}
