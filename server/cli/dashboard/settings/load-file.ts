import { dirname } from 'node:path';
import { Document, isMap, isNode, isScalar, isSeq } from 'yaml';
import { z } from 'zod';
import { ZoodeckError } from '@/lib/model/errors';
import { decodeUtf8, splitLines } from '@/lib/model/text';
import { hasLookalikeSpace, readYaml, yamlToData } from '@/lib/model/yaml';
import { readFileOrStdin } from '../../read-file-or-stdin';
import { checkAcrossFields, type SettingsIssue } from './cross-field-checks';
import { SETTINGS_VERSION, type SettingsFile, settingsSchema } from './schema';

const MAX_BYTES = 2 ** 20;
const MAX_ISSUES = 100;

/** Reads a settings file and the secrets that it points to. Throws its mistakes together, each with its line. */
export async function loadSettingsFile(
  file: string,
  env = process.env,
  onFile?: (path: string) => void,
): Promise<SettingsFile> {
  const { document, lineAt } = parse(await readText(file), file);
  const version = document.get('version');
  if (typeof version === 'number' && version > SETTINGS_VERSION) {
    throw new ZoodeckError('SETTINGS_FROM_NEWER_VERSION', { file, version });
  }

  const schema = settingsSchema({ folder: dirname(file), env, onFile });
  const { data, error } = schema.safeParse(contentOf(document, file), { error: describeIssue });
  const mistakes = data ? checkAcrossFields(data) : error.issues.flatMap(toSettingsIssues);
  if (data && mistakes.length === 0) return data;

  const lines = mistakes
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => ({ line: lineAt(offsetOf(document.contents, path)), path, message }))
    .sort((a, b) => a.line - b.line)
    .map(({ line, path, message }) => `${file}:${line}: ${z.core.toDotPath(path) || 'the file'}: ${message}`);
  throw new ZoodeckError('SETTINGS_INVALID', { mistakes: lines.join('\n') });
}

async function readText(file: string): Promise<string> {
  const unreadable = (reason: string) => new ZoodeckError('SETTINGS_UNREADABLE', { file, reason });
  const bytes = await readFileOrStdin(file, MAX_BYTES).catch((error: Error) => {
    throw unreadable(error.message);
  });
  if (bytes.length > MAX_BYTES) throw unreadable('it is larger than 1 MiB');
  const text = decodeUtf8(bytes);
  if (text === undefined) throw unreadable('it is not UTF-8 text');
  return text;
}

function parse(text: string, file: string) {
  const { documents, syntaxError, lineAt } = readYaml(text, { merge: true, uniqueKeys: true });
  const [document = new Document(), second] = documents;
  const [warning] = document.warnings;
  // By its code, since the parser's own messages quote the file.
  const notYaml = (code: string, line: number) =>
    new ZoodeckError('SETTINGS_NOT_YAML', { file, line, reason: code.toLowerCase().replaceAll('_', ' ') });
  if (syntaxError && hasLookalikeSpace(splitLines(text)[syntaxError.line - 1]))
    throw notYaml('no-break or full-width space', syntaxError.line);
  if (syntaxError) throw notYaml(syntaxError.code, syntaxError.line);
  if (warning) throw notYaml(warning.code, lineAt(warning.pos[0]));
  if (second) {
    const mistakes = `${file}:${lineAt(second.range[0])}: A second document begins here. Make the two one.`;
    throw new ZoodeckError('SETTINGS_INVALID', { mistakes });
  }
  return { document, lineAt };
}

function contentOf(document: Document, file: string): unknown {
  const content = yamlToData(document);
  if (content !== undefined) return content ?? {};
  const reason = 'it is nested too deep, or an alias (*name) has no fitting anchor or is used too often';
  throw new ZoodeckError('SETTINGS_UNREADABLE', { file, reason });
}

const TYPE_HINTS = new Map([
  ['string', 'Write text here, in quotes if it looks like a number.'],
  ['boolean', 'Write true or false.'],
  ['array', 'Write a list here, such as [a, b].'],
  ['object', 'Write keys and values here.'],
]);

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'It is missing.';
  if (issue.code === 'invalid_type') return TYPE_HINTS.get(issue.expected);
  if (issue.code === 'invalid_value') return `Write one of ${issue.values.join(', ')}.`;
  if (issue.code !== 'unrecognized_keys' || !(issue.inst instanceof z.ZodObject)) return undefined;
  return `There is no such setting. Here you can set ${Object.keys(issue.inst.shape).join(', ')}.`;
}

function toSettingsIssues(issue: z.core.$ZodIssue): SettingsIssue[] {
  if (issue.code !== 'unrecognized_keys') return [issue];
  // With no space after its colon, a value becomes part of its key.
  return issue.keys.map((key) => ({ path: [...issue.path, key.replace(/[:=\s].*/s, '…')], message: issue.message }));
}

/** Where the field is written or, if it is missing, where the nearest thing around it is. */
function offsetOf(node: unknown, [step, ...rest]: readonly PropertyKey[], offset = 0): number {
  const startOf = (found: unknown) => (isNode(found) ? found.range?.[0] : undefined) ?? offset;
  if (isSeq(node) && typeof step === 'number') return offsetOf(node.items[step], rest, startOf(node.items[step]));
  const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && String(key.value) === step);
  return pair ? offsetOf(pair.value, rest, startOf(pair.key)) : offset;
}
