import { z } from 'zod';
import { ZoodeckError } from '../../../model/errors';
import { parentOf } from '../../../model/paths';
import type { AclEntry, NodeData } from '../../../model/znode';
import { ACL_ENTRY_PATTERN, EXPORT_HEADER, parseAclEntry } from '../format';
import type { ImportedTree } from '../imported-tree';
import { assertInsideTarget, type ImportedTreeBuilder } from './imported-tree-builder';
import {
  base64Schema,
  type ImportLine,
  parseNodeJson,
  truncateForMessage,
  validateImportFields,
} from './lines-and-fields';

const headerSchema = z.object({ format: z.literal(EXPORT_HEADER.format), version: z.int().positive() });
const endLineSchema = z.object({ end: z.enum(['complete', 'incomplete']), nodes: z.int() });

/** Strict, so that a misspelt `acl` or `ephemeral` is not passed over. */
const nodeLineSchema = z.strictObject({
  path: z.string(),
  // Half of a surrogate pair has no UTF-8.
  data: z
    .string()
    .refine((text) => !/\p{Cs}/u.test(text))
    .nullish(),
  base64: base64Schema.optional(),
  acl: z.array(z.string().regex(ACL_ENTRY_PATTERN).transform(parseAclEntry)).min(1).optional(),
  counter: z.int32().nonnegative().optional(),
  version: z.int32().optional(),
  masked: z.boolean().optional(),
  secrets: z.boolean().optional(),
  ephemeral: z.boolean().optional(),
  denied: z.boolean().optional(),
});

type ParsedLine = z.output<typeof nodeLineSchema>;

export async function parseZoodeckExport(
  lines: AsyncIterable<ImportLine[]>,
  tree: ImportedTreeBuilder,
): Promise<ImportedTree> {
  const addNode = nodeAdder(tree);
  let section = 'header' as 'header' | 'nodes' | 'end';
  let found = 0;
  let lastLine = 1;
  let rootCounter: number | undefined;

  function readLine({ line, content, isLast }: ImportLine): void {
    lastLine = line;
    if (section === 'end') throw new ZoodeckError('IMPORT_AFTER_END', { line });
    const value = parseNodeJson(content, line);
    if (value === undefined && isLast) return;
    if (section === 'header') {
      if (versionIn(value, line) === 1) tree.note('noCounters');
      section = 'nodes';
    } else if (value instanceof Object && 'end' in value) {
      const stated = validateImportFields(endLineSchema, value, line).nodes;
      if (stated !== found) throw new ZoodeckError('IMPORT_WRONG_COUNT', { line, stated, found });
      section = 'end';
    } else {
      const node = validateImportFields(nodeLineSchema, value, line);
      addNode(line, node);
      if (node.path === '/' && tree.subtree === '/') rootCounter = node.counter;
      found++;
    }
  }

  for await (const some of lines) await tree.pacer.each(some, readLine);
  if (section !== 'end') throw new ZoodeckError('IMPORT_TRUNCATED', { line: lastLine });
  return { ...(await tree.finish('zoodeck')), rootCounter };
}

function versionIn(value: unknown, line: number): number {
  const version = headerSchema.safeParse(value).data?.version;
  if (version === undefined) throw new ZoodeckError('IMPORT_UNKNOWN_FORMAT', { line });
  if (version > EXPORT_HEADER.version) throw new ZoodeckError('IMPORT_NEWER', { version });
  return version;
}

function nodeAdder(tree: ImportedTreeBuilder) {
  /** The nodes that may have children, each with the ACL that it passes on. */
  const parents = new Map<string, readonly AclEntry[] | undefined>();

  function addRoot(line: number, node: ParsedLine): void {
    if (parents.size > 0) throw new ZoodeckError('IMPORT_DUPLICATE', { line, path: '/' });
    if (node.denied) tree.note('denied', '/');
    else if (dataOf(line, node)?.length) tree.note('rootData');
    parents.set('/', node.acl);
  }

  function addBelowRoot(line: number, node: ParsedLine): void {
    const { path, counter, version, ephemeral = false } = node;
    const parent = parentOf(path);
    if (parent !== '/' && !parents.has(parent) && tree.concerns(parent)) {
      assertInsideTarget(line, path);
      throw new ZoodeckError('IMPORT_ORPHAN', { line, path: truncateForMessage(path) });
    }
    if (node.denied) {
      tree.leaveOut(line, path, 'denied');
      return;
    }
    const acl = node.acl ?? parents.get(parent);
    tree.add(line, { path, data: dataOf(line, node), acl, ephemeral, counter, version }, { hasSecrets: node.secrets });
    if (!ephemeral && tree.concerns(path)) parents.set(path, acl);
  }

  return (line: number, node: ParsedLine) => (node.path === '/' ? addRoot(line, node) : addBelowRoot(line, node));
}

function dataOf(line: number, { data, base64 }: ParsedLine): NodeData {
  if (base64 && data === undefined) return base64;
  if (base64 || data === undefined) throw new ZoodeckError('IMPORT_BAD_FIELD', { line, field: 'data' });
  return data === null ? null : Buffer.from(data);
}
