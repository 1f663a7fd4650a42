import { scanProperties } from '../config/properties';
import type { Problem } from '../problems';
import { jsonFault } from './json';
import type { Mode } from './modes';

interface Checker {
  /** In characters. Past it, a check would hold up typing. */
  maxLength: number;
  check(text: string): Promise<Problem | undefined>;
}

function fault(format: string, line: number, message: string): Problem {
  const reason = message.replace(/( at line \d+| \(line \d+|\n).*/s, '');
  return { code: 'BAD_SYNTAX', details: { line, format, reason } };
}

/** The large parsers are loaded when first needed. */
const checkers: Partial<Record<Mode, Checker>> = {
  json: { maxLength: 4_000_000, check: async (text) => jsonFault(text) },
  yaml: {
    maxLength: 100_000,
    async check(text) {
      const { readYaml } = await import('./yaml');
      const { fault: found } = readYaml(text, { uniqueKeys: true });
      return found && fault('YAML', found.line, found.message);
    },
  },
  xml: {
    maxLength: 2_000_000,
    async check(text) {
      const { parseXml, XmlError } = await import('@rgrove/parse-xml');
      try {
        // A DTD may define entities, and the parser reads none.
        parseXml(text, { ignoreUndefinedEntities: text.includes('<!DOCTYPE') });
      } catch (error) {
        return error instanceof XmlError ? fault('XML', error.line, error.message) : fault('XML', 1, String(error));
      }
    },
  },
  properties: {
    maxLength: 1_000_000,
    async check(text): Promise<Problem | undefined> {
      const { badLines, duplicates } = scanProperties(text);
      const [[line], [repeated]] = [badLines, duplicates];
      if (line !== undefined) return { code: 'BAD_ESCAPE', details: { line } };
      return repeated && { code: 'KEY_REPEATED', details: { key: repeated.key, line: repeated.lines[1] ?? 1 } };
    },
  },
};

export function isTooLongToCheck(text: string, mode: Mode): boolean {
  return text.length > (checkers[mode]?.maxLength ?? Number.POSITIVE_INFINITY);
}

/** The first fault, with its `line` among the details. Blank text has none. */
export async function syntaxFault(text: string, mode: Mode): Promise<Problem | undefined> {
  return text.trim() === '' || isTooLongToCheck(text, mode) ? undefined : checkers[mode]?.check(text);
}
