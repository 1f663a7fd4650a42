/** The user's `.proto` files. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import protobuf from 'protobufjs';
import { ZoodeckError } from '@/lib/model/errors';
import { splitLines } from '@/lib/model/text';
import { matchesPathPattern } from '../wildcards';

/** The message type of the znodes whose paths match a pattern. */
export interface ProtobufTypeRule {
  path: string;
  type: protobuf.Type;
}

export function protobufTypeAt(path: string, rules: readonly ProtobufTypeRule[] = []): protobuf.Type | undefined {
  return rules.find((rule) => matchesPathPattern(path, rule.path))?.type;
}

const MAX_FILE_MIB = 4;
const PARSE_OPTIONS = { keepCase: true };

/** The library's own loader does not say which file or line most mistakes are in. */
export class ProtoFiles {
  readonly #root = new protobuf.Root();
  /** The text of each file that has been read, by its absolute path. */
  readonly #sources = new Map<string, string>();

  /** An import is looked for in `importPaths`, and then in the importing file's folder and those above it. */
  constructor(
    files: readonly string[],
    private readonly importPaths: readonly string[] = [],
    /** Is told of each file before it is read. */
    private readonly onFile?: (path: string) => void,
  ) {
    for (const file of files) this.#load(resolve(file));
    for (const type of typesIn(this.#root)) for (const field of type.fieldsArray) this.#resolve(field);
  }

  /** By its full name, or by the end of it if only one type ends so. */
  type(name: string): protobuf.Type {
    const ending = `.${name.replace(/^\./, '')}`;
    const matching = typesIn(this.#root).filter(({ fullName }) => fullName.endsWith(ending));
    const type = matching.length === 1 ? matching[0] : matching.find(({ fullName }) => fullName === ending);
    if (!type) throw new ZoodeckError(matching.length > 1 ? 'PROTO_TYPE_AMBIGUOUS' : 'PROTO_TYPE_UNKNOWN', { name });
    return type;
  }

  #load(file: string): void {
    if (this.#sources.has(file)) return;
    this.onFile?.(file);
    const source = readSource(file);
    this.#sources.set(file, source);
    const { imports = [], weakImports = [] } = parseOrThrow(file, source, this.#root);
    for (const name of [...imports, ...weakImports]) {
      const builtIn = protobuf.common.get(name);
      const found = builtIn ? undefined : this.#locate(name, file);
      if (found) this.#load(found);
      else if (builtIn && !this.#sources.has(name)) {
        this.#sources.set(name, '');
        this.#root.addJSON(builtIn.nested ?? {});
        // The other files of Google's, such as `descriptor.proto`, are mostly imported to declare options.
      } else if (!name.startsWith('google/') && imports.includes(name)) {
        const line = lineWhere(source, (text) => text.includes(name) && /\bimport\b/.test(text));
        throw new ZoodeckError('PROTO_IMPORT_MISSING', { file, line, name });
      }
    }
  }

  #locate(name: string, importer: string): string | undefined {
    const folders = new Set([dirname(importer)]);
    for (const folder of folders) folders.add(dirname(folder));
    return [...this.importPaths, ...folders].map((folder) => resolve(folder, name)).find(existsSync);
  }

  #resolve(field: protobuf.Field): void {
    try {
      field.resolve();
    } catch {
      const file = field.filename ?? field.parent?.filename ?? '';
      const declares = (text: string) => text.includes(field.type) && text.includes(field.name) && text.includes('=');
      const line = lineWhere(this.#sources.get(file) ?? '', declares);
      throw new ZoodeckError('PROTO_INVALID', { file, line, reason: `no such type '${field.type}'` });
    }
  }
}

/** The names of a type's fields, and of those of every type that it can hold. */
export function fieldNamesOf(top: protobuf.Type): string[] {
  const types = new Set([top]);
  for (const { fieldsArray } of types) {
    for (const { resolvedType } of fieldsArray) if (resolvedType instanceof protobuf.Type) types.add(resolvedType);
  }
  return [...types].flatMap(({ fieldsArray }) => fieldsArray.map(({ name }) => name));
}

function typesIn({ nestedArray }: protobuf.NamespaceBase): protobuf.Type[] {
  return nestedArray.flatMap((nested) => [
    ...(nested instanceof protobuf.Type ? [nested] : []),
    ...(nested instanceof protobuf.Namespace ? typesIn(nested) : []),
  ]);
}

function readSource(file: string): string {
  let reason = `not a file of up to ${MAX_FILE_MIB} MiB`;
  try {
    const stat = statSync(file);
    if (stat.isFile() && stat.size <= MAX_FILE_MIB * 2 ** 20) return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    reason = (error as NodeJS.ErrnoException).code ?? String(error);
  }
  throw new ZoodeckError('PROTO_UNREADABLE', { file, reason });
}

function parseOrThrow(file: string, source: string, root: protobuf.Root): protobuf.IParserResult {
  try {
    // The parser notes this name on each field.
    Object.assign(protobuf.parse, { filename: file });
    return protobuf.parse(source, root, PARSE_OPTIONS);
  } catch (error) {
    const { message } = error as Error;
    const [, reason = message, line] = /^(.*?) \((?:.*, )?line (\d+)\)$/s.exec(message) ?? [];
    throw new ZoodeckError('PROTO_INVALID', { file, line: Number(line ?? lineOfError(source, message)), reason });
  }
}

/** For an error that names no line: the fewest lines that cause it, or else the first line with the name that it quotes. */
function lineOfError(source: string, message: string): number {
  const lines = splitLines(source);
  const isCausedBy = (count: number) => {
    try {
      protobuf.parse(lines.slice(0, count).join('\n'), PARSE_OPTIONS);
      return false;
    } catch (error) {
      return (error as Error).message === message;
    }
  };
  if (!isCausedBy(lines.length)) return lineWhere(source, (text) => text.includes(/'(.*?)'/.exec(message)?.[1] ?? ''));
  let [fewest, most] = [1, lines.length];
  while (fewest < most) {
    const middle = (fewest + most) >> 1;
    if (isCausedBy(middle)) most = middle;
    else fewest = middle + 1;
  }
  return fewest;
}

function lineWhere(source: string, matches: (line: string) => boolean): number {
  return Math.max(splitLines(source).findIndex(matches), 0) + 1;
}
