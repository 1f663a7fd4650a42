/** The history as a file, a line of JSON for each record. It is all that the verdict is based on. */
import { mkdirSync, openSync, readFileSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Truth } from '../faults/checkers';
import { type Event, Recording, type Span, selector } from '../faults/history';
import type { FaultKind } from './schedule';

/** The first record. */
export interface Plan extends Span {
  kind: 'plan';
  seed: number;
  faults: number;
}

export interface Fault extends Span {
  kind: 'fault';
  fault: FaultKind;
  victims: string[];
  /** Whether its effect was seen: an election, an expiry, a reply that was really dropped. */
  hasTaken: boolean;
}

/** The servers themselves had stopped committing, and their leader was restarted. */
export interface Jam extends Span {
  kind: 'jam';
}

/** All faults have healed and changes rest, so every view must show this. */
export interface Checkpoint extends Span, Truth {
  kind: 'checkpoint';
}

/** What is left once all work has stopped and the pages have gone, with the clients still connected. */
export interface Remains extends Span {
  kind: 'remains';
  nodes: { path: string; isEphemeral: boolean }[];
  /** Those beyond what a dashboard that has just started has. */
  watches: string[];
  /** How many there are beyond those of the open connections. */
  sessions: number;
}

/** The last record: what is left once every process has been asked to end. */
export interface Ending extends Span {
  kind: 'ending';
  /** The save that the file was left with. */
  save: string | undefined;
  /** By process. Null for one that did not exit by itself. */
  statuses: Record<string, number | null>;
  sessions: number;
  /** What SQLite's checks say is wrong with the store. */
  damage: string[];
  /** When each successful save is in the audit log, by the wall clock. */
  audited: number[];
}

export type Entry = Event | Plan | Fault | Jam | Checkpoint | Remains | Ending;

export const entriesOf = selector<Entry>();

/** The actor of what the soak itself records. */
export const SOAK = 'soak';

export class Journal {
  readonly #recording = new Recording<Entry>();
  readonly history: readonly Entry[] = this.#recording.events;
  readonly #file: number;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.#file = openSync(path, 'w');
  }

  record(entry: Entry): void {
    writeSync(this.#file, `${JSON.stringify(entry)}\n`);
    this.#recording.add(entry);
  }
}

export function readJournal(path: string): Entry[] {
  const { add, events } = new Recording<Entry>();
  for (const line of readFileSync(path, 'utf8').split('\n')) if (line) add(JSON.parse(line));
  return events;
}
