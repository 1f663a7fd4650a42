import { Pacer } from '../../../live/incremental';
import { createAclInterner, isDigestHidden } from '../../../model/acl';
import { type ImportLimits, MIB } from '../../../model/bulk/limits';
import { ZoodeckError } from '../../../model/errors';
import { isNodeName, isWithin, parentOf, parentsFirst, segmentsOf } from '../../../model/paths';
import { hasMask } from '../../../model/secrets/mask-marker';
import type { Acl, NodeData } from '../../../model/znode';
import {
  IMPORT_NOTE_KINDS,
  type ImportedNode,
  type ImportedTree,
  type ImportNote,
  type TreeImportFormat,
} from '../imported-tree';
import { truncateForMessage } from './lines-and-fields';

type NoteKind = ImportNote['kind'];

const MAX_TOPS_IN_ERROR = 5;

/**
 * Collects the nodes that a parser finds, and holds every format to the same rules and limits. It is given the
 * file's own paths. Of those it keeps `subtree`, as if that node had been exported by itself.
 */
export class ImportedTreeBuilder {
  /** For the parser's loops too. */
  readonly pacer = new Pacer();
  readonly #internAcl = createAclInterner();
  /** In the order of first mention, which puts parents first. */
  readonly #nodes = new Map<string, ImportedNode>();
  /** Named by the file, and not to be created. */
  readonly #notCreated = new Map<string, 'leftOut' | 'masked' | 'deleted'>();
  /** Nodes with masked data. They are listed only as the parents of others. */
  readonly #maskedNodes = new Set<string>();
  readonly #countedAcls = new Set<Acl>();
  readonly #notes = new Map<NoteKind, string[]>();
  /** The first of the file's top nodes, to show how its paths begin. */
  readonly #tops = new Set<string>();
  #isSubtreeFound = false;
  #pathLengths = 0;
  #contentLengths = 0;
  #notedLengths = 0;

  constructor(
    readonly limits: ImportLimits,
    readonly subtree: string,
  ) {}

  /** Parents that the file has not named so far become implied. */
  add(line: number, node: Omit<ImportedNode, 'implied'>, { hasSecrets = false } = {}): void {
    const { data } = node;
    const path = this.#select(line, node.path);
    if (path === undefined) return;
    const acl = node.acl && this.#internAcl(node.acl);
    this.#countContents(data, acl);
    // Names that differ only in their secrets look alike, so these may repeat a path.
    if (hasMask(path)) {
      this.#note('maskedSecret', path);
      return;
    }
    const isHidden = acl?.some(isDigestHidden) || this.#notCreated.get(parentOf(path)) === 'masked';
    if (!isHidden) this.#addImpliedParent(line, parentOf(path));
    if (!this.#nodes.get(path)?.implied || this.#maskedNodes.has(path)) this.#reservePath(line, path);
    // A masked entry matches no password, and any other ACL might let more people in.
    if (isHidden) {
      this.#notCreated.set(path, 'masked');
      this.#note('maskedAcl', path);
      return;
    }
    if (hasSecrets || (data && hasMask(Buffer.from(data.buffer, data.byteOffset, data.length).toString('latin1')))) {
      this.#maskedNodes.add(path);
      this.#nodes.set(path, { ...node, path, data: null, implied: true, masked: true });
      this.#note('maskedSecret', path);
      return;
    }
    const { ephemeral, counter, version } = node;
    this.#nodes.set(path, {
      path,
      data,
      acl,
      ephemeral,
      counter,
      version,
      implied: false,
    });
  }

  leaveOut(line: number, pathInFile: string, why: NoteKind): void {
    const path = this.#select(line, pathInFile);
    if (path === undefined) return;
    this.#note(why, path);
    if (hasMask(path)) return;
    this.#reservePath(line, path);
    this.#notCreated.set(path, 'leftOut');
  }

  delete(line: number, pathInFile: string): void {
    const path = this.#select(line, pathInFile);
    if (path === undefined) return;
    this.#reservePath(line, path);
    this.#notCreated.set(path, 'deleted');
  }

  note(kind: NoteKind, pathInFile?: string): void {
    if (pathInFile === undefined) {
      if (kind !== 'rootData' || this.subtree === '/') this.#note(kind);
    } else if (isWithin(pathInFile, this.subtree)) this.#note(kind, this.#rebased(pathInFile));
  }

  /** Whether a node is kept, or is above one that may be. */
  concerns(pathInFile: string): boolean {
    return isWithin(pathInFile, this.subtree) || isWithin(this.subtree, pathInFile);
  }

  /** The path that a node is kept under, if it is kept. */
  #select(line: number, pathInFile: string): string | undefined {
    assertInsideTarget(line, pathInFile);
    if (this.subtree === '/') return pathInFile;
    if (this.#tops.size <= MAX_TOPS_IN_ERROR) this.#tops.add(truncateForMessage(pathInFile.split('/', 2).join('/')));
    if (!isWithin(pathInFile, this.subtree)) return undefined;
    this.#isSubtreeFound = true;
    return this.#rebased(pathInFile);
  }

  #rebased(pathInFile: string): string {
    // A slice alone would keep alive all the text that it was cut from.
    return structuredClone(pathInFile.slice(this.subtree.lastIndexOf('/')));
  }

  #note(kind: NoteKind, path?: string): void {
    const paths = this.#notes.get(kind) ?? [];
    // A masked name is noted without being counted as a node.
    this.#notedLengths += path?.length ?? 0;
    if (this.#notedLengths > this.limits.bytes) throw this.#tooLarge();
    if (path !== undefined) paths.push(path);
    this.#notes.set(kind, paths);
  }

  async finish(format: TreeImportFormat): Promise<ImportedTree> {
    if (this.subtree !== '/' && !this.#isSubtreeFound) {
      const tops = [...this.#tops].map((top, index) => (index < MAX_TOPS_IN_ERROR ? top : '…')).join(', ');
      throw new ZoodeckError('IMPORT_NO_SUBTREE', { path: this.subtree, tops: tops || '/' });
    }
    const deletions: string[] = [];
    await this.pacer.each(this.#notCreated, ([path, state]) => state === 'deleted' && deletions.push(path));
    return {
      format,
      nodes: await this.#neededNodes(),
      deletions: parentsFirst(deletions, (path) => path).reverse(),
      notes: IMPORT_NOTE_KINDS.flatMap((kind) => {
        const paths = this.#notes.get(kind);
        return paths ? [{ kind, paths }] : [];
      }),
    };
  }

  async #neededNodes(): Promise<ImportedNode[]> {
    const nodes = [...this.#nodes.values()];
    if (this.#maskedNodes.size === 0) return nodes;
    const parents = new Set<string>();
    const needed: ImportedNode[] = [];
    await this.pacer.each(nodes.reverse(), (node) => {
      if (this.#maskedNodes.has(node.path) && !parents.has(node.path)) return;
      parents.add(parentOf(node.path));
      needed.push(node);
    });
    return needed.reverse();
  }

  #addImpliedParent(line: number, path: string): void {
    if (path === '/' || this.#nodes.has(path)) return;
    this.#addImpliedParent(line, parentOf(path));
    this.#reservePath(line, path);
    this.#nodes.set(path, { path, data: new Uint8Array(), acl: undefined, ephemeral: false, implied: true });
  }

  #reservePath(line: number, path: string): void {
    const { bytes, nodes } = this.limits;
    // Nesting and implied parents repeat names that the file spells only once.
    this.#pathLengths += path.length;
    if (this.#pathLengths > bytes) throw this.#tooLarge();
    if (this.#nodes.size + this.#notCreated.size >= nodes) throw new ZoodeckError('IMPORT_TOO_MANY', { limit: nodes });
    if (this.#nodes.has(path) || this.#notCreated.has(path)) {
      throw new ZoodeckError('IMPORT_DUPLICATE', { line, path: truncateForMessage(path) });
    }
  }

  /** The size of the file is no bound on these when it is searched for a subtree. */
  #countContents(data: NodeData, acl: Acl | undefined): void {
    this.#contentLengths += data?.length ?? 0;
    if (acl && !this.#countedAcls.has(acl)) {
      this.#countedAcls.add(acl);
      for (const { scheme, id } of acl) this.#contentLengths += scheme.length + id.length;
    }
    if (this.#contentLengths > this.limits.bytes) throw this.#tooLarge();
  }

  #tooLarge(): ZoodeckError {
    return new ZoodeckError('IMPORT_TOO_LARGE', { limit: this.limits.bytes / MIB });
  }
}

export function assertInsideTarget(line: number, path: string): void {
  if (path === '/' || !path.startsWith('/') || !segmentsOf(path).every(isNodeName)) {
    throw new ZoodeckError('IMPORT_BAD_PATH', { line, path: truncateForMessage(path) });
  }
}
