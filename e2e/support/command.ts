import { type ChildProcessWithoutNullStreams, type SpawnOptionsWithoutStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILT_CLI = `${CHECKOUT}dist/cli.js`;

/** A child process whose output is kept. */
export class TestProcess {
  stdout = '';
  stderr = '';
  readonly child: ChildProcessWithoutNullStreams;
  /** The exit status, or the name of the signal that ended it. */
  readonly exited: Promise<number | string>;

  constructor(command: string, args: readonly string[], options?: SpawnOptionsWithoutStdio) {
    this.child = spawn(command, args, options);
    this.child.stdout.setEncoding('utf8').on('data', (text) => {
      this.stdout += text;
    });
    this.child.stderr.setEncoding('utf8').on('data', (text) => {
      this.stderr += text;
    });
    this.exited = once(this.child, 'close').then(([status, signal]) => status ?? signal);
  }

  /** Waits until standard output has a match for `pattern`, and returns it. */
  async waitForOutput(pattern: RegExp): Promise<string> {
    for (let hasExited = false; ; ) {
      const match = pattern.exec(this.stdout);
      if (match) return match[0];
      if (hasExited) throw new Error(`It exited without printing ${pattern}:\n${this.stdout}\n${this.stderr}`);
      hasExited = await Promise.race([once(this.child.stdout, 'data').then(() => false), this.exited.then(() => true)]);
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child.kill(signal);
    return this.exited;
  }
}

/** Runs the built `zoodeck` command. */
export function zoodeck(args: readonly string[], options?: SpawnOptionsWithoutStdio): TestProcess {
  return new TestProcess(process.execPath, [BUILT_CLI, ...args], options);
}

/** Runs it to its end, with no cluster in its environment unless `env` names one. */
export async function runZoodeck(args: readonly string[], env: Record<string, string> = {}) {
  const command = zoodeck(args, { env: { ...process.env, ZOODECK_ZK: '', ...env } });
  return { status: await command.exited, out: command.stdout, err: command.stderr };
}
