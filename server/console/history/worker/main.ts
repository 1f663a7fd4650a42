/** The thread that holds one cluster's index, and runs the tasks of `worker-tasks.ts` on it, one at a time. */
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { isZoodeckError } from '@/lib/model/errors';
import * as tasks from '../worker-tasks';
import { IndexKeeper } from './index-keeper';
import type { IndexedHistory } from './indexed-history';
import { receive, send, type TaskRequest } from './protocol';

type Task = (history: IndexedHistory, ...args: unknown[]) => unknown;

const port = parentPort as MessagePort;
const tasksByName = new Map(Object.entries(tasks)) as Map<string, Task>;
const keeper = new IndexKeeper(workerData, (status) => send(port, { status }));

port.on('message', (bytes: Uint8Array) => {
  const { id, task, args, refreshes } = receive<TaskRequest>(bytes);
  try {
    const run = tasksByName.get(task) as Task;
    send(port, { id, result: keeper.use(refreshes, (history) => run(history, ...args)) });
  } catch (error) {
    if (isZoodeckError(error)) send(port, { id, error: { code: error.code, details: error.details } });
    else send(port, { id, bug: error instanceof Error ? error : new Error(String(error)) });
  }
});
