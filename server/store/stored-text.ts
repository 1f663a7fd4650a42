/**
 * PostgreSQL refuses NUL in text, and SQLite's functions stop at it. So NUL is stored as U+0001 U+0001, and U+0001 as
 * U+0001 U+0002, which keeps the order of texts and their prefixes. UTF-8 has no lone surrogates: they become U+FFFD.
 */
export function toStoredText(text: string): string {
  return text
    .replace(/\p{Surrogate}/gu, '\uFFFD')
    .replaceAll('\x01', '\x01\x02')
    .replaceAll('\0', '\x01\x01');
}

export function fromStoredText(stored: string): string {
  return stored.replaceAll('\x01\x01', '\0').replaceAll('\x01\x02', '\x01');
}

/** JSON whose strings have no lone surrogates, for a column that queries look into. */
export function toStoredJson(value: unknown): string {
  return JSON.stringify(value).replace(/\\\\|\\ud[89a-f]../g, (found) => (found === '\\\\' ? found : '\uFFFD'));
}
