/** Runs a soak and judges the history that it wrote, or judges an earlier one again. */
import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { instant } from '../faults/actor';
import { CHECKOUT } from '../support/command';
import { windDown } from './ending';
import { Journal, SOAK } from './journal';
import { awaitTraffic, play } from './rounds';
import { FAULT_KINDS, scheduleOf } from './schedule';
import { setStage } from './stage';
import { printVerdict } from './verdict';

const MAX_SEED = 2 ** 31 - 1;
const MAX_FAULTS = 2000;

const between = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

const { faults, seed, check } = new Command('npm run soak --')
  .option('--faults <count>', 'how many faults', between(FAULT_KINDS.length, MAX_FAULTS), 200)
  .option('--seed <number>', 'replays the schedule of an earlier run', between(0, MAX_SEED))
  .option('--check <file>', 'runs nothing, and judges the history of an earlier run')
  .parse()
  .opts<{ faults: number; seed?: number; check?: string }>();

async function soak(seed: number): Promise<string> {
  const file = join(CHECKOUT, '.cache/soak', `${seed}.jsonl`);
  const journal = new Journal(file);
  const ends: (() => unknown)[] = [];
  async function endAll() {
    for (let end = ends.pop(); end; end = ends.pop()) await end();
  }
  // A client that is paused would not notice that the soak has gone.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => endAll().then(() => process.exit(1)));

  console.log(`To replay this schedule: npm run soak -- --faults ${faults} --seed ${seed}`);
  journal.record({ kind: 'plan', ...instant(SOAK), seed, faults });
  try {
    const stage = await setStage(journal, (end) => ends.push(end));
    await awaitTraffic(stage);
    let count = 0;
    for (const round of scheduleOf(seed, faults)) {
      count += round.faults.length;
      const names = round.faults.map(({ kind, isBrief }) => (isBrief ? `${kind} (brief)` : kind));
      console.log(`${process.uptime().toFixed().padStart(5)} s  ${count}/${faults}  ${names.join(' + ')}`);
      await play(stage, round);
    }
    await windDown(stage);
  } catch (error) {
    journal.record({ kind: 'surprise', ...instant(SOAK), error: String(error) });
  } finally {
    await endAll();
  }
  return file;
}

process.exit(printVerdict(check ?? (await soak(seed ?? randomInt(MAX_SEED)))) ? 0 : 1);
