/**
 * The guardian: a process of its own, which ends a program's family in time whatever becomes of `zoodeck`.
 *
 * It leads that family and starts the program inside it. So the program never runs before the guardian has the deadline,
 * nor before `zoodeck` knows the family's id. Its last act is to kill the family, itself included.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { askFamilyToStop, hasFollowers, killFamily } from './family';
import {
  CAUGHT_SIGNALS,
  type Deadline,
  now,
  type Order,
  type Program,
  type Report,
  statusOfSignal,
  TICK_MS,
} from './protocol';

function report(message: Report): void {
  // With `zoodeck` gone there is nobody to tell.
  process.send?.(message, () => {});
}

function finish(): never {
  report({ type: 'done' });
  process.exit();
}

class Ward {
  deadline: Deadline;
  readonly #program: Program;
  #child: ChildProcess | undefined;
  #graceEnds: number | undefined;
  #hasExited = false;

  constructor(program: Program, deadline: Deadline) {
    this.#program = program;
    this.deadline = deadline;
  }

  start(): void {
    if (now() >= this.deadline.stopAt) {
      report({ type: 'overdue' });
      finish();
    }
    setInterval(() => this.#tick(), TICK_MS);
    const { file, args, env } = this.#program;
    const fail = (error: unknown) => {
      report({ type: 'unstartable', code: String((error as NodeJS.ErrnoException).code) });
      finish();
    };
    try {
      const child = spawn(file, args, { env, stdio: 'inherit' });
      child.on('error', (error) => child.pid === undefined && fail(error));
      child.on('exit', (status, signal) => this.#exited(signal ? statusOfSignal(signal) : Number(status)));
      this.#child = child;
    } catch (error) {
      fail(error);
    }
  }

  stop(signal: NodeJS.Signals): void {
    if (this.#graceEnds !== undefined) return;
    this.#graceEnds = now() + this.#program.grace;
    askFamilyToStop(process.pid, signal);
  }

  forward(signal: NodeJS.Signals): void {
    this.#child?.kill(signal);
  }

  #exited(status: number): void {
    report({ type: 'exited', status });
    this.#hasExited = true;
    this.stop('SIGTERM');
    this.#tick();
  }

  #tick(): void {
    const { stopAt, killAt } = this.deadline;
    if (now() >= stopAt && this.#graceEnds === undefined) {
      report({ type: 'overdue' });
      this.stop('SIGTERM');
    }
    if (now() >= killAt) report({ type: 'overdue' });
    if (now() >= Math.min(killAt, this.#graceEnds ?? Infinity)) finish();
    if (this.#hasExited && !hasFollowers(process.pid)) finish();
  }
}

// A name without "zoodeck" or "node", so that killing those by name leaves the guardian to do its work.
process.title = 'run-guardian';
// These are meant for the rest of the family.
for (const signal of CAUGHT_SIGNALS) process.on(signal, () => {});
process.on('exit', () => killFamily(process.pid));

let ward: Ward | undefined;
process.on('disconnect', () => ward?.stop('SIGTERM'));
process.on('message', (order: Order) => {
  if (order.type === 'start') {
    ward = new Ward(order.program, order.deadline);
    ward.start();
  } else if (order.type === 'renew' && ward) ward.deadline = order.deadline;
  else if (order.type === 'stop') ward?.stop(order.signal);
  else if (order.type === 'forward') ward?.forward(order.signal);
});
report({ type: 'ready' });
