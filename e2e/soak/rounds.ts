/** Plays the schedule. It waits by the checkers, but judges nothing: what it gave up on is in the history. */
import { setTimeout as sleep } from 'node:timers/promises';
import { createConfig } from '@/lib/sdk/config';
import { monotonicNow } from '@/lib/sdk/lease';
import { createLocks } from '@/lib/sdk/locks';
import { createSlots } from '@/lib/sdk/slots';
import { begin, instant } from '../faults/actor';
import { checkConvergence, checkTraffic, type Truth } from '../faults/checkers';
import { eventsOf } from '../faults/history';
import { FILE, valuesOf } from '../faults/workloads';
import { CAST, DASHBOARD, LIBRARY_CLIENTS } from './cast';
import type { Order } from './client';
import { STRIKES } from './faults';
import { SOAK } from './journal';
import { tokensOf } from './page';
import type { PlannedFault, Round } from './schedule';
import { type Stage, until } from './stage';

/** A fault that has had no effect by then is given up: another may have robbed it of its victim. */
const EFFECT_MS = 15_000;
/** For a fault that strikes alone and in full. Each attempt waits longer, in case the machine is slow. */
const ATTEMPTS = 4;
/** Time for the steps in flight to end. */
const SETTLING_MS = 500;

/** Throws if the clients do not recover: more faults would prove nothing then. */
export async function play(stage: Stage, round: Round): Promise<void> {
  const mustTake = round.faults.length === 1 && !round.faults[0]?.isBrief;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const hasTaken = await strike(stage, round, attempt * EFFECT_MS);
    if (round.rests) await checkpoint(stage);
    await awaitTraffic(stage);
    // A proxy keeps every request, for tests to look at.
    for (const proxy of [...LIBRARY_CLIENTS, DASHBOARD].flatMap(stage.proxiesOf)) proxy.requests.length = 0;
    if (hasTaken || !mustTake) return;
  }
}

/** Gives whether every fault had its effect. */
async function strike(stage: Stage, { faults, rests }: Round, patience: number): Promise<boolean> {
  let unfinished = faults.length;
  async function inflict({ kind, at, length, isBrief, lot }: PlannedFault) {
    await sleep(at);
    const span = begin(SOAK);
    const { victims, ...blow } = await STRIKES[kind](stage, lot);
    await sleep(length);
    const hasTaken = await until(blow.hasTaken, isBrief ? 0 : patience);
    if (--unfinished === 0 && rests) {
      orderAll(stage, 'rest');
      await sleep(SETTLING_MS);
    }
    await blow.heal();
    stage.journal.record({ kind: 'fault', ...span, end: monotonicNow(), fault: kind, victims, hasTaken });
    return hasTaken;
  }
  return (await Promise.all(faults.map(inflict))).every(Boolean);
}

export function orderAll({ clients }: Stage, order: Order): void {
  for (const client of clients) client.order(order);
}

/** Sets all to work, and waits until every workload of every client has done something. */
export async function awaitTraffic(stage: Stage): Promise<void> {
  const { journal, clients } = stage;
  const since = monotonicNow();
  const idle = (cast = CAST) => checkTraffic(journal.history, cast, since, 1);
  const editors = clients.filter(({ name }) => CAST[name]?.includes('save'));
  orderAll(stage, 'work');
  const hasResumed = await until(() => {
    // An editor that has done its part makes way, or the slowest might lose every race.
    const done = editors.filter(({ name }) => idle({ [name]: CAST[name] ?? [] }).length === 0);
    for (const editor of done) editor.order('rest');
    return idle().length === 0;
  });
  if (!hasResumed) throw new Error(`The work did not resume: ${idle().join('; ')}`);
  orderAll(stage, 'work');
}

/** Waits for every view to show what ZooKeeper holds. Changes must be at rest. */
export async function checkpoint(stage: Stage): Promise<void> {
  const { zk, journal } = stage;
  let truth: Truth = { save: undefined, tokens: {} };
  const hasConverged = await until(async () => {
    const save = await lastSave(stage);
    truth = { save, tokens: tokensOf(await createSlots(zk).list(), await createLocks(zk).list('/locks')) };
    if (checkConvergence(journal.history, CAST, truth).length > 0) return false;
    // In the same turn, before another event comes.
    journal.record({ kind: 'checkpoint', ...instant(SOAK), ...truth });
    return true;
  });
  if (!hasConverged) {
    journal.record({ kind: 'checkpoint', ...instant(SOAK), ...truth });
    throw new Error('The views did not converge');
  }
  await until(() => recordReleases(stage).then(() => true));
}

export async function lastSave({ zk }: Stage): Promise<string | undefined> {
  return valuesOf(await createConfig(zk).get(FILE)).save;
}

/** Those of the file's history that have not been recorded yet. */
export async function recordReleases({ zk, journal }: Stage): Promise<void> {
  const config = createConfig(zk);
  const recorded = eventsOf(journal.history, 'release').at(-1)?.release ?? 0;
  const { releases, unreadable } = await config.history(FILE);
  for (const number of unreadable) {
    journal.record({ kind: 'surprise', ...instant(SOAK), error: `release ${number} is unreadable` });
  }
  for (const { number } of releases.filter(({ number }) => number > recorded).reverse()) {
    const values = valuesOf(await config.release(FILE, number));
    journal.record({ kind: 'release', ...instant(SOAK), values, release: number });
  }
}
