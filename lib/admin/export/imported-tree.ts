import type { PathTally } from '../../model/bulk/path-tally';
import { tallyNodes } from '../../model/bulk/path-tally';
import { parentOf } from '../../model/paths';
import type { AclEntry, NodeData } from '../../model/znode';

export const TREE_IMPORT_FORMATS = ['zoodeck', 'zoonavigator', 'zkui'] as const;
export type TreeImportFormat = (typeof TREE_IMPORT_FORMATS)[number];

export interface ImportedNode {
  /** A valid path that takes the import's target as its root, and is never `/`: `/b/c` into `/t` makes `/t/b/c`. */
  path: string;
  data: NodeData;
  /** Undefined where the file has none, or only a masked one: the node then takes its parent's. */
  acl: readonly AclEntry[] | undefined;
  /** It is to be skipped and reported, never made permanent. It has no children. */
  ephemeral: boolean;
  /** The file only names it as a parent: it is created empty if it is missing, and never overwritten. */
  implied: boolean;
  /** The export masked its data. It is listed only for its children, which can be imported if it exists. */
  masked?: boolean | undefined;
  /** Its sequence counter. Where the file has none, its children's names must tell. */
  counter?: number | undefined;
  version?: number | undefined;
}

export const IMPORT_NOTE_KINDS = [
  /** The export could not read these nodes, so they and their children are not in the file. */
  'denied',
  /** The export could not read these nodes' ACLs in full. They and their children are left out, rather than opened up. */
  'maskedAcl',
  /** Their secrets are masked. They are never created or overwritten. */
  'maskedSecret',
  /** The file has data for `/`, which is no node that an import could make. */
  'rootData',
  /** zkui wrote a placeholder for these secrets. They are left out. */
  'withheld',
  /** zkui writes a line break as `\n` and leaves backslashes alone, so these values may have meant either. */
  'lineBreaks',
  /** zkui's dummy `foo=bar` children. They are imported like any other node. */
  'dummies',
  /** The format does not say which nodes were ephemeral, or tell null from empty. */
  'noKinds',
  /** The format has no ACLs. */
  'noAcls',
  /** The format has neither sequence counters nor data versions. */
  'noCounters',
] as const;

/** What the user should know before importing. */
export interface ImportNote {
  kind: (typeof IMPORT_NOTE_KINDS)[number];
  /** The nodes concerned, relative like the others; none if it is about the whole file. */
  paths: string[];
}

/** A whole file, validated. */
export interface ImportedTree {
  format: TreeImportFormat;
  /** No path twice, and each node after its parent. Only the target itself is left out. */
  nodes: ImportedNode[];
  /** For an export of `/`: the root's sequence counter, which the target takes. */
  rootCounter?: number | undefined;
  /** zkui's `-/path` lines, relative like the others, children first. Not recursive, and none of them is in `nodes`. */
  deletions: string[];
  notes: ImportNote[];
}

/** The nodes that go directly below the target, by their paths in the file. */
export function tallyTopLevelNodes({ nodes }: ImportedTree, subtree = '/'): PathTally {
  const tops = nodes.filter(({ path }) => parentOf(path) === '/');
  return tallyNodes(subtree === '/' ? tops : tops.map(() => ({ path: subtree })));
}
