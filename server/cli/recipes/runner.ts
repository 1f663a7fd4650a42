import { ZoodeckError } from '@/lib/model/problems';
import type { Lease } from '@/lib/sdk/lease';
import { TIME_TO_STOP } from '@/lib/sdk/lease/heartbeat';
import { onAbort } from '@/lib/sdk/lease/waiting';
import type { Connection } from '@/lib/zk';
import { type ClusterOptions, withConnection } from '../cluster-command';
import { type Deadline, type Program, SHUTDOWN_SIGNALS, statusOfSignal } from './guard/protocol';
import { GuardedFamily } from './guarded-family';
import { say } from './say';
import { Signals } from './signals';

export interface RunOptions extends ClusterOptions {
  grace: number;
}

export type CommandLine = [file: string, ...args: string[]];

interface Terms {
  /** COMMAND runs only while this lasts. */
  lease?: Lease;
  env?: Record<string, string>;
  /** Awaited before COMMAND is told to shut down, and called when it exits. It may be called more than once. */
  leave?: () => Promise<void>;
}

interface Outcome {
  status: number;
  /** Whether the lease gave out while the family ran. */
  lost: boolean;
}

/** How long before `safeUntil`, as a fraction of the session timeout. */
const KILL_MARGIN = TIME_TO_STOP / 2;

const CANNOT_EXECUTE = 126;
const NOT_FOUND = 127;

/** What the `run` commands share: a cluster that has answered, signals, and the exit status that `recipe` gives. */
export async function withRunner(
  command: CommandLine,
  options: RunOptions,
  recipe: (runner: Runner, zk: Connection) => Promise<number>,
): Promise<void> {
  const signals = new Signals();
  const { shutdown } = signals;
  process.exitCode = await withConnection(options, async (zk) => {
    try {
      // The recipes wait through an outage. At the start it is more likely a wrong address.
      await zk.sync({ signal: shutdown });
      return await recipe(new Runner(command, options.grace, zk.session.timeout, signals), zk);
    } catch (error) {
      if (shutdown.aborted && error === shutdown.reason) return statusOfSignal(shutdown.reason);
      throw error;
    }
  });
}

class Runner {
  readonly shutdown: AbortSignal;
  readonly #program: Omit<Program, 'env'>;
  readonly #sessionTimeout: number;
  readonly #signals: Signals;

  constructor([file, ...args]: CommandLine, grace: number, sessionTimeout: number, signals: Signals) {
    this.shutdown = signals.shutdown;
    this.#program = { file, args, grace };
    this.#sessionTimeout = sessionTimeout;
    this.#signals = signals;
  }

  /** Runs COMMAND once, and settles when all of its processes have ended. */
  async run({ lease, env, leave }: Terms): Promise<Outcome> {
    this.shutdown.throwIfAborted();
    const program = { ...this.#program, env: { ...process.env, ...env, ...(lease && { ZOODECK_TOKEN: lease.token }) } };
    // Failing to leave must not keep COMMAND running. The caller leaves again, and hears of it then.
    const tryToLeave = async () => leave?.().catch(() => {});
    const family = new GuardedFamily(program, () => this.#deadlineOf(lease), tryToLeave);

    let isRevoked = false;
    const stopRenewing = lease?.onRenewal(() => family.renew());
    const stopListening = onAbort(lease?.signal, (reason) => {
      if (reason === this.shutdown.reason) return;
      isRevoked = true;
      family.stop('SIGTERM');
    });
    this.#signals.relay = async (signal) => {
      if (!SHUTDOWN_SIGNALS.includes(signal)) return family.forward(signal);
      await tryToLeave();
      if (family.isStopping) family.forward(signal);
      else family.stop(signal);
    };
    try {
      const { status, overdue, startError } = await family.ended;
      return { status: startError ? this.#explain(startError) : status, lost: isRevoked || overdue };
    } finally {
      this.#signals.relay = undefined;
      stopListening();
      stopRenewing?.();
    }
  }

  #deadlineOf(lease: Lease | undefined): Deadline {
    const safeUntil = lease?.safeUntil ?? Infinity;
    return {
      stopAt: safeUntil - this.#sessionTimeout * TIME_TO_STOP,
      killAt: safeUntil - this.#sessionTimeout * KILL_MARGIN,
    };
  }

  #explain(code: string): number {
    const isMissing = code === 'ENOENT';
    const details = { command: this.#program.file, code };
    say(new ZoodeckError(isMissing ? 'COMMAND_NOT_FOUND' : 'COMMAND_NOT_STARTED', details).message);
    return isMissing ? NOT_FOUND : CANNOT_EXECUTE;
  }
}
