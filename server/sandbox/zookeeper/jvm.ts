import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';

/**
 * The shell starts a background process that waits on a pipe from us, and then becomes the JVM. However this process
 * ends, the pipe closes, and the background process kills its process group, which is the JVM and itself.
 */
const KILL_WITH_PARENT_SCRIPT = 'exec 3<&0 </dev/null; (read -r _ <&3; kill -s KILL 0) & exec "$@" 3<&-';
const GRACE_MS = 5000;

export interface Jvm {
  readonly pid: number | undefined;
  readonly running: boolean;
  /** Resolves once it has exited. One that ignores the signal is killed. */
  end(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>;
}

/** The JVM gets its own process group, so that Ctrl-C does not reach it and we decide when it stops. */
export function launchJvm(
  command: readonly string[],
  { cwd, log, appends }: { cwd: string; log: string; appends?: boolean },
): Jvm {
  const output = openSync(log, appends ? 'a' : 'w');
  const child = spawn('/bin/sh', ['-c', KILL_WITH_PARENT_SCRIPT, 'zookeeper', ...command], {
    cwd,
    detached: true,
    stdio: ['pipe', output, output],
  });
  closeSync(output);

  let running = true;
  const exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve)).then(() => {
    running = false;
  });
  return {
    pid: child.pid,
    get running() {
      return running;
    },
    async end(signal) {
      const timer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
      child.kill(signal);
      await exited;
      clearTimeout(timer);
    },
  };
}
