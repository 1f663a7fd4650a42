import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { instant } from '../faults/actor';
import type { Event } from '../faults/history';
import { CHECKOUT } from '../support/command';
import type { Visit } from './page';

export interface Part {
  name: string;
  /** A connect string, or the dashboard. */
  link: string | Visit;
}

/** After `stop` a client's work has ended, and its connection is still open. */
export type Order = 'rest' | 'work' | 'stop';
export type Report = Event | 'stopped';

/** Two folders down, like its source, since `CHECKOUT` is found from there. */
const PROGRAM = join(CHECKOUT, '.cache/soak/client-main.js');

/** Once for all clients: each would take many seconds to load the library's source. */
export async function buildClient(): Promise<void> {
  await build({
    entryPoints: [join(CHECKOUT, 'e2e/soak/client-main.ts')],
    outfile: PROGRAM,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
}

/** The soak's end of a client's process. */
export class Client {
  readonly name: string;
  readonly process: ChildProcess;
  hasStopped = false;

  constructor(part: Part, record: (event: Event) => void) {
    this.name = part.name;
    this.process = fork(PROGRAM, [JSON.stringify(part)], { execArgv: [], stdio: ['ignore', 'inherit', 'pipe', 'ipc'] });
    this.process.on('message', (report: Report) => {
      if (report === 'stopped') this.hasStopped = true;
      else record(report);
    });
    // A crash, or one of the library's warnings.
    const surprise = (error: unknown) => record({ kind: 'surprise', ...instant(part.name), error: String(error) });
    this.process.stderr?.on('data', surprise);
    this.process.on('error', surprise);
  }

  order(order: Order): void {
    this.process.send(order);
  }
}
