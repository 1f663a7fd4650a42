/** What the workloads saw, for the checkers to judge. It is all JSON, and times are by `monotonicNow`. */

export interface Span {
  actor: string;
  start: number;
  /** Missing while it lasts. */
  end?: number;
}

export type Values = Record<string, string>;

/** From a lease being granted until its work stopped. */
export interface Hold extends Span {
  kind: 'slot' | 'lock';
  /** A group's prefix, or a lock's directory. */
  resource: string;
  /** What only one may hold: a slot, or a lock's directory. */
  place: string;
  path: string;
  token: string;
  /** The code with which the lease told its holder to stop. */
  interruption?: string;
}

/** A holder's write to the resource that its lease guards. */
export interface Write extends Span {
  kind: 'write';
  place: string;
  token: string;
  /** The `start` of its hold. */
  heldSince: number;
  /** The resource's answer. */
  accepted?: boolean;
}

export interface Save extends Span {
  kind: 'save';
  id: string;
  /** The save whose file this one was based on. */
  base: string | undefined;
  /** A save that timed out may have committed or not, and either is right. */
  outcome: 'ok' | 'failed' | 'unknown';
  /** When the dashboard was asked and when it answered, by the wall clock, which its audit log uses. */
  throughDashboard?: { from: number; to: number };
}

/** A `read` was asked for, a `delivery` came by a watch, and a `release` is from the file's history. */
export interface Reading extends Span {
  kind: 'read' | 'delivery' | 'release';
  values: Values;
  release: number | null;
}

export interface Registered extends Span {
  kind: 'registration' | 'withdrawal';
  port: number;
}

export interface Discovered extends Span {
  kind: 'discovery';
  ports: number[];
}

/** Who holds what, as a page shows it. */
export interface Sighting extends Span {
  kind: 'sighting';
  /** By place. */
  tokens: Values;
}

/** A `stall` is a time in which a process did not run. An `expiry` is that of its connection's session. */
export interface Mishap extends Span {
  kind: 'stall' | 'expiry';
}

/** A failure that no outage explains. */
export interface Surprise extends Span {
  kind: 'surprise';
  error: string;
}

export type Event = Hold | Write | Save | Reading | Registered | Discovered | Sighting | Mishap | Surprise;

type Recorded = Span & { kind: string };

/** Events in the order in which each was first recorded. One that lasts is recorded again when it ends. */
export class Recording<Item extends Recorded = Event> {
  readonly events: Item[] = [];
  readonly #lasting = new Map<string, number>();

  readonly add = (event: Item): void => {
    const key = `${event.actor} ${event.kind} ${event.start}`;
    const index = this.#lasting.get(key) ?? this.events.length;
    this.events[index] = event;
    if (event.end === undefined) this.#lasting.set(key, index);
    else this.#lasting.delete(key);
  };
}

/** It may have events of other kinds too. */
export type History = readonly Recorded[];

/** For any union of events, the way to pick some kinds out of a history. */
export function selector<Item extends Recorded>() {
  return <Kind extends Item['kind']>(history: History, ...kinds: Kind[]) =>
    history.filter((event): event is Item & { kind: Kind } => kinds.includes(event.kind as Kind));
}

export const eventsOf = selector<Event>();

export function endOf({ end }: Span): number {
  return end ?? Number.POSITIVE_INFINITY;
}

/** The config file as the save `id` leaves it. One key comes and goes with each save. */
export function fileAfter(id: string): Values {
  const keys = ['save', `by-${id}`, ...Array.from({ length: 8 }, (_, index) => `key${index}`)];
  return Object.fromEntries(keys.map((key) => [key, id]));
}

/** The saves that led to `last`, oldest first: each names the one that it was based on. */
export function lineageOf(history: History, last: string | undefined): string[] {
  const bases = new Map(eventsOf(history, 'save').map(({ id, base }) => [id, base]));
  const lineage: string[] = [];
  for (let id = last; id !== undefined; id = bases.get(id)) lineage.push(id);
  return lineage.reverse();
}
