/** Counts writes by path in bounded memory, with names that a program generated folded into one. */
import { firstSorted } from '../../model/arrays';
import { joinPath, segmentsOf } from '../../model/paths';
import type { PathPattern } from '../../model/top';

const ANY = '*';
/** A UUID, a long hexadecimal id, or a number as long as a sequence suffix, which can be negative and follow a digit. */
const GENERATED =
  /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<![0-9a-z])[0-9a-f]{32,}|0x[0-9a-f]{12,}|(?:(?<=^|-)-)?\d{10,}/gi;

/** With more children than this, those that are not prominent are reported as one. */
const MAX_LISTED_CHILDREN = 50;
/** The share of all writes, or of all bytes, from which a name is never merged with its siblings. */
export const PROMINENT_SHARE = 0.01;
/** Past either limit, new names are merged as they come. */
const MAX_COUNTED_CHILDREN = 1000;
const MAX_PATTERNS = 50_000;
/** A subtree is not listed if one of its children has this much of its growth, since the child says more. */
const DOMINANT_SHARE = 0.9;

/** An encoded URL is left as it is, because its secrets are found by their surroundings. */
export function foldName(name: string): string {
  return name.length < 10 || name.includes('%') ? name : name.replace(GENERATED, ANY);
}

export class Counts {
  writes = 0;
  bytes = 0;
  creates = 0;
  deletes = 0;
  /** The change in the size of the paths and the data. */
  growth = 0;

  get nodes(): number {
    return this.creates - this.deletes;
  }

  add(other: Counts): void {
    this.writes += other.writes;
    this.bytes += other.bytes;
    this.creates += other.creates;
    this.deletes += other.deletes;
    this.growth += other.growth;
  }
}

export class Pattern implements PathPattern {
  readonly own = new Counts();
  /** With all that is below it. `PatternTree.summarize` sets it. */
  readonly total = new Counts();
  readonly children = new Map<string, Pattern>();
  /** Whether some names went to the child `*` for lack of room. */
  hasOverflowed = false;
  mergedInto: Pattern | undefined;

  constructor(
    readonly pattern: string,
    readonly path: string,
  ) {}

  /** The pattern under which it is reported. */
  get reported(): Pattern {
    return this.mergedInto?.reported ?? this;
  }
}

export class PatternTree {
  readonly root: Pattern;
  #size = 0;

  constructor(path: string) {
    this.root = new Pattern(path, path);
  }

  /** `path` is the root or lies below it. One that is known to be prominent gets its own pattern even past the limits. */
  patternOf(path: string, isProminent = false): Pattern {
    const names = segmentsOf(path).slice(segmentsOf(this.root.path).length);
    return names.reduce((parent, name) => this.childOf(parent, name, isProminent), this.root);
  }

  childOf(parent: Pattern, name: string, isProminent = false): Pattern {
    const folded = foldName(name);
    const known = parent.children.get(folded);
    if (known) return known;
    const hasRoom = parent.children.size < MAX_COUNTED_CHILDREN && this.#size < MAX_PATTERNS;
    if (isProminent || hasRoom) return this.#child(parent, folded, folded !== name);
    parent.hasOverflowed = true;
    return this.anyChildOf(parent);
  }

  anyChildOf(parent: Pattern): Pattern {
    return this.#child(parent, ANY, true);
  }

  /** Call it once, when all is counted. It merges the children of crowded patterns, and gives all that remain. */
  summarize(): Pattern[] {
    const { writes, bytes } = sumUp(this.root);
    const isProminent = ({ total }: Pattern) =>
      total.writes >= writes * PROMINENT_SHARE || (bytes > 0 && total.bytes >= bytes * PROMINENT_SHARE);
    const patterns = [this.root];
    for (const parent of patterns) {
      if (parent.hasOverflowed || parent.children.size > MAX_LISTED_CHILDREN) {
        for (const [name, child] of parent.children) {
          if (name === ANY || isProminent(child)) continue;
          parent.children.delete(name);
          this.#merge(child, this.anyChildOf(parent));
        }
      }
      for (const child of parent.children.values()) patterns.push(child);
    }
    return patterns;
  }

  #child(parent: Pattern, name: string, isFolded: boolean): Pattern {
    let child = parent.children.get(name);
    if (child) return child;
    const pattern = joinPath(parent.pattern, name);
    child = new Pattern(pattern, isFolded || parent.path !== parent.pattern ? parent.path : pattern);
    parent.children.set(name, child);
    this.#size++;
    return child;
  }

  #merge(source: Pattern, target: Pattern): void {
    const pairs = [{ from: source, into: target }];
    for (const { from, into } of pairs) {
      from.mergedInto = into;
      into.own.add(from.own);
      into.total.add(from.total);
      into.hasOverflowed ||= from.hasOverflowed;
      for (const [name, child] of from.children) pairs.push({ from: child, into: this.#child(into, name, true) });
    }
  }
}

/** Without recursion, since a client chooses how deep its paths go. */
function sumUp(root: Pattern): Counts {
  const parentsFirst = [root];
  for (const { children } of parentsFirst) for (const child of children.values()) parentsFirst.push(child);
  for (const pattern of parentsFirst.reverse()) {
    pattern.total.add(pattern.own);
    for (const child of pattern.children.values()) pattern.total.add(child.total);
  }
  return root.total;
}

/** The patterns that were written most, by one measure and then by the other. */
export function mostWritten(patterns: readonly Pattern[], by: 'writes' | 'bytes', limit: number): Pattern[] {
  return firstSorted(
    patterns.filter(({ own }) => own.writes > 0),
    limit,
    (a, b) => b.own[by] - a.own[by] || b.own.writes - a.own.writes || b.own.bytes - a.own.bytes,
  );
}

/** The subtrees that grew most. The first pattern is the root, which is listed only if it grew itself. */
export function mostGrown(patterns: readonly Pattern[], by: 'nodes' | 'growth', limit: number): Pattern[] {
  const isListed = ({ own, total, children }: Pattern, index: number) =>
    (total.nodes > 0 || total.growth > 0) &&
    total[by] >= 0 &&
    (index > 0 || own[by] > 0) &&
    ![...children.values()].some((child) => child.total[by] >= total[by] * DOMINANT_SHARE);
  return firstSorted(patterns.filter(isListed), limit, (a, b) => b.total[by] - a.total[by]);
}
