/** Each gives what is wrong with a history, in words. They touch no server. */
import { isDeepStrictEqual } from 'node:util';
import {
  type Event,
  endOf,
  eventsOf,
  fileAfter,
  type History,
  type Hold,
  lineageOf,
  type Span,
  type Values,
  type Write,
} from './history';

/** A process that stalled may act on what it knew before, until it has had this long to catch up. */
const WAKING_MS = 1000;

/** In the order of granting. A holder counts only until it stalls: after that it is for the token to keep it out. */
function holdsOf(history: History): Hold[] {
  const stalls = eventsOf(history, 'stall');
  return eventsOf(history, 'slot', 'lock')
    .flatMap((hold) => {
      const stall = stalls.find(
        (stall) => stall.actor === hold.actor && stall.start < endOf(hold) && hold.start < endOf(stall) + WAKING_MS,
      );
      if (!stall) return hold;
      return stall.start > hold.start ? { ...hold, end: stall.start } : [];
    })
    .sort((a, b) => a.start - b.start);
}

/** `counts` has the size of each slot group, by prefix. */
export function checkHolders(history: History, counts: ReadonlyMap<string, number>): string[] {
  const faults: string[] = [];
  const previous = new Map<string, Hold>();
  let working: Hold[] = [];
  for (const hold of holdsOf(history)) {
    const { resource, place, token, actor } = hold;
    working = [...working.filter((other) => endOf(other) > hold.start), hold];
    const holders = working.filter((other) => other.resource === resource).length;
    if (holders > (counts.get(resource) ?? 1)) faults.push(`${resource} had ${holders} holders`);

    const before = previous.get(place);
    previous.set(place, hold);
    if (!before) continue;
    if (endOf(before) > hold.start) faults.push(`${actor} got ${place} before ${before.actor} had stopped`);
    if (token <= before.token) faults.push(`the token of ${place} went from ${before.token} to ${token}`);
  }
  return faults;
}

/** The resource goes by tokens. This goes by when each writer got its lease, stalled or not. */
export function checkFence(history: History): string[] {
  const latest = new Map<string, Write>();
  return eventsOf(history, 'write').flatMap((write) => {
    if (!write.accepted) return [];
    const before = latest.get(write.place);
    if (before && write.heldSince < before.heldSince)
      return `${write.place} accepted a stale token from ${write.actor} after ${before.actor} had written`;
    latest.set(write.place, write);
    return [];
  });
}

/** For a lock whose directory lasts, so that its sequence numbers are the order of asking. */
export function checkLockOrder(history: History, lock: string): string[] {
  const places = holdsOf(history).flatMap(({ resource, path }) => (resource === lock ? Number(path.slice(-10)) : []));
  return places.flatMap((place, index) =>
    place > (places[index - 1] ?? -1) ? [] : `${lock} went to number ${place} after ${places[index - 1]}`,
  );
}

export function checkUninterrupted(history: History): string[] {
  return eventsOf(history, 'slot', 'lock').flatMap(({ actor, path, interruption }) =>
    interruption ? `${actor} lost ${path}: ${interruption}` : [],
  );
}

/** `last` is the save that the file was left with. Within `splits` a former leader may still answer reads. */
export function checkConfig(history: History, last: string | undefined, splits: readonly Span[] = []): string[] {
  const faults: string[] = [];
  const releases = new Map(lineageOf(history, last).map((id, index) => [id, index + 1]));
  const saves = eventsOf(history, 'save');
  for (const { id, outcome } of saves) {
    if (outcome === 'ok' && !releases.has(id)) faults.push(`save ${id} was acknowledged and lost`);
    if (outcome === 'failed' && releases.has(id)) faults.push(`save ${id} was refused and committed`);
  }
  const acknowledged = saves.filter(({ outcome }) => outcome === 'ok');
  const seen = new Map<string, number>();
  for (const reading of eventsOf(history, 'read', 'delivery', 'release')) {
    const { kind, actor, start, values } = reading;
    const what = `a ${kind} of ${actor}`;
    const id = values.save ?? '';
    const release = releases.get(id);
    if (!isDeepStrictEqual(values, fileAfter(id))) faults.push(`${what} was torn: ${JSON.stringify(values)}`);
    else if (!release) faults.push(`${what} had save ${id}, which did not last`);
    else if (release !== reading.release) faults.push(`${what} had save number ${release} as ${reading.release}`);
    if (!release) continue;
    if (release < (seen.get(what) ?? 0)) faults.push(`${what} went backwards, to release ${release}`);
    seen.set(what, release);

    if (kind !== 'read' || splits.some((split) => split.start < endOf(reading) && start < endOf(split))) continue;
    const latest = acknowledged.findLast((save) => endOf(save) < start)?.id ?? '';
    if (release < (releases.get(latest) ?? 0)) faults.push(`${what} missed save ${latest}`);
  }
  return faults;
}

export function checkSightings(history: History): string[] {
  const seen = new Map<string, string>();
  return eventsOf(history, 'sighting').flatMap(({ actor, tokens }) =>
    Object.entries(tokens).flatMap(([place, token]) => {
      const what = `${actor}'s view of ${place}`;
      const before = seen.get(what) ?? '';
      seen.set(what, token);
      return token < before ? `${what} went backwards, from ${before} to ${token}` : [];
    }),
  );
}

/** By actor, the kinds of event that its workloads must produce. */
export type Cast = Record<string, Event['kind'][]>;

/** What ZooKeeper held at one time. */
export interface Truth {
  save: string | undefined;
  tokens: Values;
}

/** Holds only once changes have stopped, and then only after a while. */
export function checkConvergence(history: History, cast: Cast, { save, tokens }: Truth): string[] {
  const withdrawn = new Set(eventsOf(history, 'withdrawal').map(({ port }) => port));
  const registered = eventsOf(history, 'registration').flatMap(({ port }) => (withdrawn.has(port) ? [] : port));
  const views = eventsOf(history, 'delivery', 'discovery', 'sighting');
  return Object.entries(cast).flatMap(([name, kinds]) => {
    const last = <Kind extends Event['kind']>(kind: Kind) =>
      eventsOf(views, kind).findLast(({ actor }) => actor === name);
    const compare = (kind: Event['kind'], shown: unknown, real: unknown) =>
      !kinds.includes(kind) || isDeepStrictEqual(shown, real)
        ? []
        : `the last ${kind} of ${name} had ${JSON.stringify(shown)}, not ${JSON.stringify(real)}`;
    return [
      compare('delivery', last('delivery')?.values.save, save),
      compare('discovery', last('discovery')?.ports.toSorted(), registered.toSorted()),
      compare('sighting', last('sighting')?.tokens, tokens),
    ].flat();
  });
}

/** A history in which little happened proves little: each actor must have done its every kind `least` times `since`. */
export function checkTraffic(history: History, cast: Cast, since: number, least: number): string[] {
  const recent = history.filter(({ start }) => start >= since);
  return Object.entries(cast).flatMap(([name, kinds]) =>
    kinds.flatMap((kind) => {
      const { length } = eventsOf(recent, kind).filter(
        (event) => event.actor === name && (event.kind !== 'save' || event.outcome === 'ok'),
      );
      return length < least ? `${name} has ${length} of ${least}: ${kind}` : [];
    }),
  );
}

export function checkSurprises(history: History): string[] {
  return eventsOf(history, 'surprise').map(({ actor, error }) => `${actor} failed: ${error}`);
}
