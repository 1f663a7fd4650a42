import { createScanner, type JSONScanner } from 'jsonc-parser';
import { z } from 'zod';
import { Pacer } from '../../../live/incremental';
import type { ImportLimits } from '../../../model/bulk/limits';
import { ZoodeckError } from '../../../model/errors';
import { nameOf } from '../../../model/paths';
import { PERMISSIONS } from '../../../model/znode';
import type { ImportedTree } from '../imported-tree';
import type { ImportedTreeBuilder } from './imported-tree-builder';
import { assertImportDepth, base64Schema, parseNodeJson, validateImportFields } from './lines-and-fields';

const aclEntrySchema = z.object({
  scheme: z.string().min(1),
  id: z.string(),
  permissions: z.array(z.enum(PERMISSIONS)),
});
const nodeSchema = z.object({ path: z.string(), data: base64Schema, acl: z.array(aclEntrySchema).min(1) });

interface NestedNode {
  line: number;
  node: z.output<typeof nodeSchema>;
  children: NestedNode[];
}

/** The file is an array of `{"h": node, "t": children}`. Only nesting gives a node's parent, and its path only a name. */
export async function parseZooNavigatorExport(text: string, tree: ImportedTreeBuilder): Promise<ImportedTree> {
  tree.note('noKinds');
  tree.note('noCounters');

  async function add(parent: string, { line, node: { path: stated, data, acl }, children }: NestedNode): Promise<void> {
    const isRoot = parent === '' && stated === '/';
    const path = isRoot ? '' : `${parent}/${nameOf(stated)}`;
    if (!isRoot) tree.add(line, { path, data, acl, ephemeral: false });
    else if (data.length > 0) tree.note('rootData');
    await tree.pacer.each(children, (child) => add(path, child));
  }

  await tree.pacer.each(await new NestedNodeReader(text, tree.limits).readAll(), (branch) => add('', branch));
  return tree.finish('zoonavigator');
}

/**
 * Reads token by token, since `JSON.parse` would build all that the file holds before any limit applied, and names no
 * line.
 */
class NestedNodeReader {
  readonly #scanner: JSONScanner;
  readonly #pacer = new Pacer();
  /** As it is written, and empty at the end of the file. */
  #token = '';
  #count = 0;

  constructor(
    private readonly text: string,
    private readonly limits: ImportLimits,
  ) {
    this.#scanner = createScanner(text, true);
    this.#advance();
  }

  async readAll(): Promise<NestedNode[]> {
    const branches = await this.#list(1);
    if (this.#token !== '') throw new ZoodeckError('IMPORT_AFTER_END', { line: this.#line });
    return branches;
  }

  async #list(depth: number): Promise<NestedNode[]> {
    const branches: NestedNode[] = [];
    this.#expect('[');
    while (!this.#take(']')) {
      branches.push(await this.#branch(depth));
      if (this.#pacer.isDue) await this.#pacer.pause();
      if (this.#token !== ']') this.#expect(',');
    }
    return branches;
  }

  async #branch(depth: number): Promise<NestedNode> {
    const { nodes } = this.limits;
    assertImportDepth(this.#line, depth);
    if (++this.#count > nodes) throw new ZoodeckError('IMPORT_TOO_MANY', { limit: nodes });
    let own: Omit<NestedNode, 'children'> | undefined;
    let children: NestedNode[] | undefined;
    this.#expect('{');
    while (!own || !children) {
      if (own || children) this.#expect(',');
      if (!own && this.#key('h')) own = this.#head();
      else if (!children && this.#key('t')) children = await this.#list(depth + 1);
      else throw this.#unexpected(own ? 't' : 'h');
    }
    this.#expect('}');
    return { ...own, children };
  }

  #head(): Omit<NestedNode, 'children'> {
    const [line, start] = [this.#line, this.#scanner.getTokenOffset()];
    this.#expect('{');
    for (let open = 1; open > 0; this.#advance()) {
      if (this.#token === '') throw this.#unexpected('}');
      if (this.#token === '{') open++;
      if (this.#token === '}') open--;
    }
    const json = parseNodeJson(this.text.slice(start, this.#scanner.getTokenOffset()), line);
    return { line, node: validateImportFields(nodeSchema, json, line) };
  }

  #key(name: string): boolean {
    if (!this.#take(`"${name}"`)) return false;
    this.#expect(':');
    return true;
  }

  #take(token: string): boolean {
    if (this.#token !== token) return false;
    this.#advance();
    return true;
  }

  #expect(token: string): void {
    if (!this.#take(token)) throw this.#unexpected(token);
  }

  #advance(): void {
    this.#scanner.scan();
    this.#token = this.text.slice(this.#scanner.getTokenOffset(), this.#scanner.getPosition());
  }

  #unexpected(expected: string): ZoodeckError {
    const line = this.#line;
    return this.#scanner.getPosition() >= this.text.length
      ? new ZoodeckError('IMPORT_TRUNCATED', { line })
      : new ZoodeckError('IMPORT_SYNTAX', { line, expected });
  }

  get #line(): number {
    return this.#scanner.getTokenStartLine() + 1;
  }
}
