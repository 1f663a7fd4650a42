import {
  type Alias,
  CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  type Node,
  visit,
  type YAMLMap,
} from 'yaml';
import { hasFalseSpace, readYaml } from '../../data/yaml';
import { ZoodeckError } from '../../problems';
import { linesOf } from '../../text';
import { assertDepth, FlatKeys, type KeyPath, tooDeep } from './flat-keys';
import { MAX_IMPORT_ITEMS, type ParsedConfig } from './format';

const NULL = /^(~|null|Null|NULL|)$/;
const PLAIN_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|timestamp|map|seq)$/;
/** What visiting a node counts against the limit, so that aliases which yield no keys are bounded too. */
const NODE_COST = 8;

type LineOf = (node: unknown) => number;
type Member = readonly [name: string, value: unknown];

/** Flattens as Spring does, except that scalars stay as typed: the failsafe schema reads them all as text. */
export function parseYamlFile(text: string): ParsedConfig {
  const lines = linesOf(text);
  const source = lines.join('\n');
  assertFewTokens(source);
  const { documents, fault, lineAt } = readYaml(source, { schema: 'failsafe' });
  const lineOf: LineOf = (node) => lineAt(isNode(node) ? node.range?.[0] : undefined);
  if (fault) {
    const { code, line, message } = fault;
    if (code === 'RESOURCE_EXHAUSTION') throw tooDeep(line);
    assertTrueSpaces(lines[line - 1], line);
    throw badSyntax(line, message);
  }
  const [document, second] = documents.filter(({ contents }) => !isNull(contents));
  if (second) throw new ZoodeckError('SEVERAL_DOCUMENTS', { line: lineAt(second.range[0]) });
  return document ? flatten(document, lineOf) : new FlatKeys().result();
}

/** One line can hold any number of items, and counting them is much quicker than parsing them. */
function assertFewTokens(source: string): void {
  const counts = new Map<string | null, number>();
  for (const token of new Lexer().lex(source)) {
    const type = CST.tokenType(token);
    if (type === 'space') continue;
    const count = (counts.get(type) ?? 0) + 1;
    // A key and its value may be tokens of one type.
    if (count > 2 * MAX_IMPORT_ITEMS) throw new ZoodeckError('IMPORT_TOO_LONG', { limit: MAX_IMPORT_ITEMS });
    counts.set(type, count);
  }
}

function flatten(document: Document, lineOf: LineOf): ParsedConfig {
  const keys = new FlatKeys();
  const targets = aliasTargets(document, lineOf);
  const notKeys = (node: unknown) => new ZoodeckError('NOT_KEYS_AND_VALUES', { line: lineOf(node), format: 'YAML' });

  function resolve(node: unknown, depth: number): unknown {
    assertDepth(depth, lineOf(node));
    keys.spend(NODE_COST, lineOf(node));
    return isAlias(node) ? targets.get(node) : node;
  }

  /** With `<<` merged in. A map's own keys win, and then those of the earlier source. */
  function membersOf(map: YAMLMap, depth: number): Member[] {
    const own: Member[] = [];
    const merged = new Map<string, unknown>();
    for (const { key, value } of map.items) {
      const name = resolve(key, depth);
      if (!isScalar(name)) throw notKeys(key ?? map);
      if (name.type !== 'PLAIN' || name.source !== '<<') {
        own.push([name.source ?? '', value]);
        continue;
      }
      const sources = resolve(value, depth);
      for (const item of isSeq(sources) ? sources.items : [sources]) {
        const source = resolve(item, depth);
        if (!isMap(source)) throw badSyntax(lineOf(key), '<< takes a map, or a list of maps');
        const members = membersOf(source, depth + 1);
        keys.spend(members.length * NODE_COST, lineOf(key));
        for (const [member, content] of members) if (!merged.has(member)) merged.set(member, content);
      }
    }
    for (const [name] of own) merged.delete(name);
    return [...merged, ...own];
  }

  function collect(path: KeyPath, written: unknown): void {
    const node = resolve(written, path.length);
    if (isMap(node)) {
      for (const [name, value] of membersOf(node, path.length)) collect([...path, name], value);
    } else if (isSeq(node) && node.items.length > 0) {
      for (const [index, item] of node.items.entries()) collect([...path, index], item);
    } else {
      keys.add(path, isScalar(node) && !isNull(node) ? (node.source ?? '') : '', lineOf(written));
    }
  }

  if (!isMap(document.contents)) throw notKeys(document.contents);
  collect([], document.contents);
  return keys.result();
}

/** In one pass, which also refuses tags: `password: !x9` would otherwise be read as empty. */
function aliasTargets(document: Document, lineOf: LineOf): Map<Alias, Node> {
  const anchors = new Map<string, Node>();
  const targets = new Map<Alias, Node>();
  visit(document, {
    Alias(_, alias) {
      const target = anchors.get(alias.source);
      if (!target) throw badSyntax(lineOf(alias), `*${alias.source} has no anchor. If it is text, put it in quotes`);
      targets.set(alias, target);
    },
    Value(_, node, ancestors) {
      // Each level of a map is the map and a pair.
      assertDepth(ancestors.length / 2, lineOf(node));
      const { tag, anchor } = node;
      if (tag && !PLAIN_TAG.test(tag)) throw new ZoodeckError('YAML_TAG', { line: lineOf(node), tag });
      if (isScalar(node) && node.type === 'PLAIN') assertTrueSpaces(node.source, lineOf(node));
      if (anchor) anchors.set(anchor, node);
    },
  });
  return targets;
}

function assertTrueSpaces(text: string | undefined, line: number): void {
  if (hasFalseSpace(text)) throw new ZoodeckError('YAML_FALSE_SPACE', { line });
}

function isNull(node: unknown): boolean {
  return node === null || (isScalar(node) && node.type === 'PLAIN' && !node.tag && NULL.test(node.source ?? ''));
}

function badSyntax(line: number, reason: string): ZoodeckError {
  return new ZoodeckError('BAD_SYNTAX', { line, format: 'YAML', reason });
}
