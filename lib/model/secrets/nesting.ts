import { nestedKey } from './masking';

/** The keys that a key lies within: by braces, by indentation, and by the `[section]` above it. */
export class Nesting {
  /** What the last `name` or `key` field said. It speaks for the next `value` field. */
  named = '';
  readonly #braces: { key: string; named: string }[] = [];
  readonly #indented: { column: number; key: string }[] = [];
  #section = '';
  #lastKey = '';
  /** Undefined once the line has had a word. */
  #lineStart: number | undefined = 0;

  /** Takes note of punctuation and headings, and says whether the token was that. */
  passes(token: string, end: number): boolean {
    if (token === '\n' || token === '\uFEFF') this.#lineStart = end;
    else if (token === '{') this.#braces.push({ key: this.#lastKey, named: this.named });
    else if (token === '}') ({ key: this.#lastKey, named: this.named } = this.#braces.pop() ?? { key: '', named: '' });
    else if (token === '>') this.named = '';
    else if (token.startsWith('[')) this.#section = token.replace(/[[\]]/g, '');
    else return token.startsWith('\\');
    return true;
  }

  /** Of the first word of a line. */
  columnOf(index: number): number | undefined {
    const start = this.#lineStart;
    this.#lineStart = undefined;
    return start === undefined ? undefined : index - start;
  }

  /** Gives `word` with its parents. */
  enter(word: string, column: number | undefined): string {
    const isByIndent = column !== undefined && this.#braces.length === 0;
    while (isByIndent && (this.#indented.at(-1)?.column ?? -1) >= column) this.#indented.pop();
    const key = nestedKey((isByIndent ? this.#indented : this.#braces).at(-1)?.key ?? this.#section, word);
    if (isByIndent) this.#indented.push({ column, key });
    this.#lastKey = key;
    return key;
  }
}
