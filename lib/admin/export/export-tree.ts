import { ZoodeckError } from '../../model/errors';
import { nameOf, parentOf, withoutNestedPaths } from '../../model/paths';
import { nextSequence } from '../../model/sequence-counter';
import { type ExportNodeLine, ExportTally } from '../../model/tree/export';
import { sortNames } from '../../model/tree/natural-order';
import type { AclEntry, NodeData } from '../../model/znode';
import type { TreeReader } from '../../zk';
import { EXPORT_HEADER, exportAclFields, exportDataFields, formatExportLine } from './format';
import { type ReadNode, readInOrder } from './read-in-order';
import { readAclsAndStats } from './walk-in-order';

/** What goes into the file in place of a node's parts. A name or data without secrets is given back as it is. */
export interface ExportMasking {
  name(path: string): string;
  data(path: string, data: NodeData): NodeData;
  acl(path: string, acl: AclEntry[]): AclEntry[];
}

export const NO_EXPORT_MASKING: ExportMasking = { name: (path) => path, data: (_, data) => data, acl: (_, acl) => acl };

/**
 * The subtrees at `roots` as an export file, each under its own name. It is not a snapshot: a node deleted meanwhile is
 * left out. No data is read ahead of a slow consumer. Afterwards `tally` says whether the file is complete.
 */
export async function* exportTree(
  zk: TreeReader,
  roots: readonly string[],
  tally = new ExportTally(),
  masking: ExportMasking = NO_EXPORT_MASKING,
): AsyncGenerator<Uint8Array> {
  const subtrees = distinctRoots(roots);
  await zk.sync();
  for (const path of subtrees)
    if ((await readAclsAndStats(zk, [path])).length === 0) throw new ZoodeckError('NO_NODE', { path });

  yield Buffer.from(formatExportLine(EXPORT_HEADER));
  for (const root of subtrees) {
    const lineOf = exportLineBuilder(root, masking);
    for await (const nodes of readInOrder(zk, root)) {
      const lines = nodes.map(lineOf).filter((line) => line !== undefined);
      for (const line of lines) tally.add(line);
      if (lines.length > 0) yield Buffer.from(lines.map(formatExportLine).join(''));
    }
  }
  yield Buffer.from(formatExportLine(tally.endLine));
}

/** Without those that lie below another, in the order of their names. */
function distinctRoots(roots: readonly string[]): string[] {
  const byName = new Map<string, string>();
  for (const path of withoutNestedPaths(roots, (root) => root)) {
    const other = byName.get(nameOf(path));
    if (other) throw new ZoodeckError('EXPORT_SAME_NAME', { path, other });
    byName.set(nameOf(path), path);
  }
  return sortNames([...byName.keys()]).flatMap((name) => byName.get(name) ?? []);
}

/** Takes the nodes of one subtree in order. A node whose parent has gone or become denied meanwhile gets no line. */
function exportLineBuilder(root: string, masking: ExportMasking): (node: ReadNode) => ExportNodeLine | undefined {
  const prefix = root.lastIndexOf('/');
  const ancestors: { path: string; acl: AclEntry[] }[] = [];
  return (node) => {
    const parent = parentOf(node.path);
    const depth = ancestors.findLastIndex(({ path }) => path === parent) + 1;
    if (depth === 0 && node.path !== root) return undefined;
    ancestors.length = depth;
    const storedPath = node.path.slice(prefix);
    const path = masking.name(storedPath);
    if ('denied' in node) return { path, denied: true };
    const [data, acl] = [masking.data(node.path, node.data), masking.acl(node.path, node.acl)];
    const access = exportAclFields(acl, ancestors.at(-1)?.acl);
    const secrets = path !== storedPath || data !== node.data || undefined;
    const ephemeral = node.stat.ephemeralOwner !== null || undefined;
    if (!ephemeral) ancestors.push({ path: node.path, acl });
    const counts = { counter: nextSequence(node.stat) || undefined, version: node.stat.version || undefined };
    return { path, ...exportDataFields(data), ...access, ...counts, secrets, ephemeral };
  };
}
