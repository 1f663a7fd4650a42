import { Worker } from 'node:worker_threads';
import { ZoodeckError } from '@/lib/model/errors';
import { withoutFolders } from '../file-names';
import { type IndexSettings, type IndexStatus, receive, send, type TaskReply, type WorkerMessage } from './protocol';

/** The pause doubles with each crash, so that files which exhaust the memory do not keep a core busy. */
const RESTART_MS = { first: 1000, longest: 10 * 60_000 };

interface WorkerEvents {
  onStatus(status: IndexStatus): void;
  onCrash(error: unknown): void;
}

/** Runs the thread that holds the index, sends it tasks, and starts it again if it dies. */
export class WorkerClient {
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
  #worker: Worker | undefined;
  #lastId = 0;
  #restartMs = RESTART_MS.first;
  #restart: NodeJS.Timeout | undefined;

  constructor(
    private readonly settings: IndexSettings,
    private readonly events: WorkerEvents,
  ) {
    this.#start();
  }

  call(task: string, args: unknown[], refreshes: boolean): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw new ZoodeckError('HISTORY_STOPPED', {});
      const id = ++this.#lastId;
      send(this.#worker, { id, task, args, refreshes });
      this.#pending.set(id, { resolve, reject });
    });
  }

  async close(): Promise<void> {
    clearTimeout(this.#restart);
    const worker = this.#worker;
    this.#dropWorker();
    await worker?.terminate();
  }

  #start(): void {
    const worker = startWorker(this.settings);
    const startedAt = performance.now();
    this.#worker = worker;
    let cause: unknown;
    worker.on('message', (bytes: Uint8Array) => {
      if (this.#worker !== worker) return;
      const message = receive<WorkerMessage>(bytes);
      if ('status' in message) this.events.onStatus(message.status);
      else this.#settle(message);
    });
    worker.on('error', (error) => {
      cause = error;
    });
    worker.on('exit', () => {
      if (this.#worker !== worker) return;
      this.#dropWorker();
      this.events.onCrash(cause);
      if (performance.now() - startedAt > RESTART_MS.longest) this.#restartMs = RESTART_MS.first;
      this.#restart = setTimeout(() => this.#start(), this.#restartMs);
      this.#restartMs = Math.min(this.#restartMs * 2, RESTART_MS.longest);
    });
  }

  #settle(reply: TaskReply): void {
    const call = this.#pending.get(reply.id);
    this.#pending.delete(reply.id);
    if ('result' in reply) call?.resolve(reply.result);
    // Any user may be shown this error. The status has the folders, for those who may know them.
    else call?.reject('error' in reply ? ZoodeckError.from(withoutFolders(reply.error)) : reply.bug);
  }

  #dropWorker(): void {
    this.#worker = undefined;
    for (const { reject } of this.#pending.values()) reject(new ZoodeckError('HISTORY_STOPPED', {}));
    this.#pending.clear();
  }
}

/** The build puts the worker beside the bundles. From the sources, the thread has to load TypeScript by itself. */
function startWorker(workerData: IndexSettings): Worker {
  // It needs none of this process's options, and would refuse some.
  const options = { workerData, execArgv: [] };
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('./history-worker.js', import.meta.url), options);
  return new Worker(new URL('./main-from-source.js', import.meta.url), options);
}
