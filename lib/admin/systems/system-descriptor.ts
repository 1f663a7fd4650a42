/** What Zoodeck knows of one kind of system. Everything outside this folder knows a system only through these types. */
import type { Phrase } from '../../model/language';
import type { HexId } from '../../model/znode';
import type { SystemClock } from './system-clock';
import type { SystemNode } from './system-node';

/**
 * Which znodes to follow below one znode: its children by name, and `*` for all the others. `{}` is the znode alone.
 * A function is given the names of its children and its path, and chooses by them. It should return constants, since a
 * child whose scope is another object is read anew.
 */
export type Scope = ChildScopes | ((childNames: ReadonlySet<string>, path: string) => ChildScopes);

export interface ChildScopes {
  readonly [name: string]: Scope;
}

export interface SystemDescriptor<ProblemKind extends string = string> {
  /** Public: it appears in `--json`, in metrics and in URLs. */
  kind: string;
  /** The product's name, which is the same in every language. */
  title: string;
  /** What it calls its leader. Left out for a system that has no single one. */
  leaderTitle?: Phrase;
  /** Whether the znode at `path` is one of this kind, by the names of its children. */
  recognise(childNames: ReadonlySet<string>, path: string): boolean;
  /** For a kind whose names an ordinary tree could have too: whether the data shows that it is one. */
  confirm?(root: SystemNode): boolean;
  /** For a system of many recognised parts, such as tables: the root that they share. By default each is a system. */
  rootOf?(recognisedPath: string): string;
  /** For a system whose root often holds other things too: all the children at or below which it has znodes. */
  ownChildren?: readonly string[];
  follows: Scope;
  /**
   * Paths below the root that get one recursive watch, in place of a watch on each znode. That suits a large subtree
   * of which nearly everything is followed.
   */
  recursiveWatches?: readonly string[];
  /** Every problem that `read` can find, causes before their effects. An all-clear names what these check. */
  problems: Record<ProblemKind, ProblemDescription>;
  /** What ZooKeeper cannot tell about this kind of system, in a sentence or two. */
  cannotShow: Phrase;
  /** A pure function, which knows the time only by `clock`. It may return a promise only so as to pace a long loop. */
  read(root: SystemNode, clock: SystemClock): SystemView<ProblemKind> | Promise<SystemView<ProblemKind>>;
  /**
   * What the znode is for, by the names that lead to it from the root, or undefined if it is no part of the system.
   * `explainByPattern` makes one from a table.
   */
  explain(names: readonly string[], root: SystemNode): Phrase | undefined;
}

export interface ProblemDescription {
  /** `danger` is work that is not being done, and `warn` may become that. */
  tone: 'danger' | 'warn';
  /** Reads well before the subject, such as "Missing broker". */
  title: Phrase;
  /** What was looked at, as a noun in lower case, such as "brokers". Problems may share one. */
  checks: Phrase;
}

export interface SystemView<ProblemKind extends string = string> {
  /** Null if there is none. Undefined if that cannot be told, or the system has no single leader. */
  leader: string | null | undefined;
  members: readonly SystemMember[];
  facts: readonly SystemFact[];
  problems: readonly SystemProblem<ProblemKind>[];
  tables: readonly SystemTable[];
  /** The znodes that are denied or make no sense. Nothing may be concluded from what they might have said. */
  unreadable: readonly SystemNode[];
}

/** A process of the system. */
export interface SystemMember {
  /** Unique in the system. The leader, if it is a member, has the same name in `leader`. */
  name: string;
  /** In lower case. Its session is called by the system's title, this and its name: "Kafka broker 2". */
  role: Phrase;
  /** Its znode, which need not exist while it is down. */
  path: string;
  /** False for one that ZooKeeper still knows of, and that is not running. */
  isUp: boolean;
  address?: string | undefined;
  /** A few words more, such as "replica, streaming". */
  status?: Phrase | undefined;
  /** Usually one, and none while it is down. */
  sessions: readonly HexId[];
  since?: number | undefined;
}

export interface SystemFact {
  /** Public, in snake case. A fact that is a number is also a metric. */
  id: string;
  label: Phrase;
  value: string | number | Phrase;
}

export interface SystemProblem<Kind extends string = string> {
  kind: Kind;
  /** What has the problem, such as a topic: unique for its kind, and stable. Empty for the system as a whole. */
  subject: string;
  /** The znode that tells most about it. It must exist. */
  path: string;
  /** Such as "12 of 13 partitions". Counts and fixed words only, since names belong in `subject`. */
  detail?: Phrase | undefined;
  /** How many parts of the subject have it, such as partitions. A dismissal ends when there are more. */
  affected?: number | undefined;
}

export interface SystemTable {
  /** Public, in lower case. */
  id: string;
  title: Phrase;
  columns: readonly SystemColumn[];
  rowCount: number;
  /** Called only while somebody looks. A row that has not changed should be the same object as before. */
  rows(): readonly SystemRow[];
  /** A large table also gives its rows in groups. A group in which nothing has changed is the same object as before. */
  rowGroups?(): readonly RowGroup[];
}

/** Some rows of a table. Their tones are enough to find a page, so only the rows on it need to be made. */
export interface RowGroup {
  /** The tone of each row. */
  tones(): readonly SystemRow['tone'][];
  rows(): readonly SystemRow[];
}

/** A `time` is in milliseconds since the epoch, an `id` is a number that is no amount, and a `session` is a session's id. */
export const COLUMN_UNITS = ['time', 'bytes', 'id', 'session'] as const;
type ColumnUnit = (typeof COLUMN_UNITS)[number];

export interface SystemColumn {
  /** Public, in camel case: the field's name in `--json`. */
  id: string;
  title: Phrase;
  /** By default a number is a count, and a string is a name. */
  unit?: ColumnUnit | undefined;
}

/** A string is a name or an address, and is shown as it is. Null is unknown or none. */
export type SystemCell = string | number | Phrase | null;

export interface SystemRow {
  /** Unique in the table. */
  key: string;
  /** The znode that it comes from. */
  path: string;
  /** One for each column. */
  cells: readonly SystemCell[];
  /** For a row that has a problem, which its last cell must put in words. Such rows are listed first. */
  tone?: 'danger' | 'warn' | undefined;
}
