import type { Stop } from '@/lib/live';
import type { ZoodeckError } from '@/lib/model/errors';
import { onAbort } from '@/lib/sdk/abortable-wait';
import type { Connection } from '@/lib/zk';
import { printNotice } from './output';

export interface FollowControls {
  /** Aborts when the command is ending. */
  signal: AbortSignal;
  /** Ends the command with this failure. */
  fail(error: unknown): void;
}

/** The signals stay caught, so that a second one cannot cut the clean-up short. Under npm, Ctrl-C arrives twice. */
export function onInterrupt(listener: (signal: NodeJS.Signals) => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => listener(signal));
}

/** Runs `start`, then stays until a signal or a failure, and says when ZooKeeper goes and returns. */
export async function followUntilInterrupted(
  zk: Connection,
  start: (controls: FollowControls) => Promise<Stop>,
): Promise<void> {
  const controller = new AbortController();
  const stopReporting = reportOutages(zk);
  let started: Promise<Stop | undefined> | undefined;
  try {
    await new Promise<void>((resolve, fail) => {
      onInterrupt(() => resolve());
      onAbort(zk.ended, fail);
      started = start({ signal: controller.signal, fail }).catch((error: unknown) => void fail(error));
    });
  } finally {
    stopReporting();
    controller.abort();
    (await started)?.();
  }
}

function reportOutages(zk: Connection): Stop {
  let lastReported: string | undefined;
  function report(error: ZoodeckError | undefined) {
    // A connection that has ended fails the command, which then says why.
    if (zk.ended.aborted) return;
    const cause = error?.code === 'UNAVAILABLE' ? `ZooKeeper at ${zk.hosts} cannot be reached.` : error?.message;
    if (cause === lastReported) return;
    printNotice(cause ? `${cause} Waiting for it.` : `ZooKeeper at ${zk.hosts} is back.`);
    lastReported = cause;
  }
  report(zk.problem);
  return zk.onErrorChange(report);
}
