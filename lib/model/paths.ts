import { ZoodeckError } from './errors/library';

/** What the server's PathUtils refuses. The surrogate range covers every character outside the BMP, such as emoji. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what it looks for
const FORBIDDEN_CHARACTER = /[\u0000-\u001f\u007f-\u009f\ud800-\uf8ff\ufff0-\uffff]/;
const EMPTY_OR_RELATIVE_SEGMENT = /\/\.{0,2}(?:\/|$)/;

/** Whether ZooKeeper takes `name` as one segment of a path. */
export function isNodeName(name: string): boolean {
  return !name.includes('/') && !EMPTY_OR_RELATIVE_SEGMENT.test(`/${name}`) && !FORBIDDEN_CHARACTER.test(name);
}

/** Throws unless ZooKeeper takes `path`. A sequential node's path may end in `/`: the server appends its number. */
export function assertPath(path: string, { sequential = false } = {}): void {
  const forbiddenAt = path.search(FORBIDDEN_CHARACTER);
  if (forbiddenAt >= 0) {
    const hex = path.codePointAt(forbiddenAt)?.toString(16).toUpperCase().padStart(4, '0');
    throw new ZoodeckError('BAD_PATH_CHARACTER', { path, character: `U+${hex}` });
  }
  if (path === '/') return;
  if (!path.startsWith('/') || EMPTY_OR_RELATIVE_SEGMENT.test(sequential ? `${path}0` : path)) {
    throw new ZoodeckError('BAD_PATH', { path });
  }
}

export function segmentsOf(path: string): string[] {
  return path === '/' ? [] : path.slice(1).split('/');
}

export function joinPath(parent: string, ...names: string[]): string {
  return names.length === 0 ? parent : `${parent === '/' ? '' : parent}/${names.join('/')}`;
}

/** The root is its own parent. */
export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** From the top down, without the root: `/a/b` gives `/a` and `/a/b`. */
export function pathPrefixes(path: string): string[] {
  let end = 0;
  return segmentsOf(path).map((name) => {
    end += 1 + name.length;
    return path.slice(0, end);
  });
}

/** Whether `path` is `root` or lies below it, on whole segments. */
export function isWithin(path: string, root: string): boolean {
  return root === '/' || (path.startsWith(root) && (path.length === root.length || path[root.length] === '/'));
}

/** The name of the child of `parent` that is `path` or lies above it. Undefined unless `path` lies below `parent`. */
export function childNameToward(parent: string, path: string): string | undefined {
  return isWithin(path, parent) ? segmentsOf(path)[segmentsOf(parent).length] : undefined;
}

/** The deepest node that all of `paths` lie within. Undefined if there are none. */
export function commonAncestor(paths: Iterable<string>): string | undefined {
  let ancestor: string | undefined;
  for (const path of paths) {
    ancestor ??= path;
    while (!isWithin(path, ancestor)) ancestor = parentOf(ancestor);
  }
  return ancestor;
}

/** A node chosen twice, or along with one above it, counts once. */
export function withoutNestedPaths<Item>(items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  const byPath = new Map(items.map((item) => [pathOf(item), item]));
  const isNested = (path: string) =>
    path !== '/' && ['/', ...pathPrefixes(parentOf(path))].some((up) => byPath.has(up));
  return [...byPath.values()].filter((item) => !isNested(pathOf(item)));
}

/** The shortest paths first, which puts each node before those below it. It takes linear time. */
export function parentsFirst<Item>(items: Iterable<Item>, pathOf: (item: Item) => string): Item[] {
  const byLength: Item[][] = [];
  for (const item of items) {
    const { length } = pathOf(item);
    byLength[length] ??= [];
    byLength[length].push(item);
  }
  return byLength.flat();
}

/** ZooKeeper keeps its quotas and the ensemble's configuration in `/zookeeper`, as seen from the real root. */
export function isProtectedPath(path: string, chroot: string): boolean {
  return isWithin(chroot + path, '/zookeeper');
}
