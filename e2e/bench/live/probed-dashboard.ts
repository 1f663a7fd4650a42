import { setTimeout as sleep } from 'node:timers/promises';
import { zoodeck } from '@/e2e/support/command';
import { TestDashboard } from '@/e2e/support/dashboard';
import { inTurns, median } from '../sampling';

/** Far enough apart that each change is read, stored and sent by itself. */
const STEP_INTERVAL_MS = 300;

export interface ProcessUsage {
  /** Since the process started, on all of its threads. */
  cpuMs: number;
  megabytes: number;
  peakMegabytes: number;
  /** Of the event loop, since the last reading. It is measured only with `measuresBlocks`. */
  longestBlockMs: number;
}

/** A connect string, a settings file, or a server's files alone. */
type ClusterSource = string | { settingsFile: string } | { files: string };

/** Runs `work` with a dashboard whose CPU time, memory and event loop `usageOf` can read. */
export async function withProbedDashboard<Result>(
  source: ClusterSource,
  { measuresBlocks }: { measuresBlocks: boolean },
  work: (dashboard: TestDashboard) => Promise<Result>,
): Promise<Result> {
  const env = {
    ...process.env,
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import=${new URL('process-probe.js', import.meta.url)}`,
    PROBE_BLOCKS: measuresBlocks ? 'yes' : '',
  };
  const dashboard = await TestDashboard.start(['serve', ...optionsFor(source)], (args) => zoodeck(args, { env }));
  return work(dashboard).finally(() => dashboard.dispose());
}

function optionsFor(source: ClusterSource): string[] {
  if (typeof source === 'string') return ['--zk', source];
  return 'files' in source ? ['--files', source.files] : ['--config', source.settingsFile];
}

export async function usageOf({ process }: TestDashboard): Promise<ProcessUsage> {
  process.stdout = '';
  process.child.kill('SIGUSR2');
  return JSON.parse(await process.waitForOutput(/(?<=^usage ).*(?=\n)/m));
}

/** Intervals with a step take turns with idle ones. Medians leave out what the dashboard does every few seconds anyway. */
export async function cpuMsForEach(
  dashboard: TestDashboard,
  steps: number,
  step: (index: number) => Promise<void>,
): Promise<number> {
  async function cpuMsDuring(work: () => Promise<void>) {
    const before = await usageOf(dashboard);
    await Promise.all([work(), sleep(STEP_INTERVAL_MS)]);
    return (await usageOf(dashboard)).cpuMs - before.cpuMs;
  }
  let next = 0;
  const { idle, busy } = await inTurns(
    { rounds: steps, warmUps: 0 },
    { idle: () => cpuMsDuring(async () => {}), busy: () => cpuMsDuring(() => step(next++)) },
  );
  return median(busy) - median(idle);
}
