/** The messages between the dashboard and the thread that holds a cluster's index. */
import { deserialize, serialize } from 'node:v8';
import type { MessagePort } from 'node:worker_threads';
import type { ErrorInfo } from '@/lib/model/errors';
import type { Coverage } from '@/lib/model/history';

export interface IndexSettings {
  folders: readonly string[];
  chroot: string;
  maxTransactions: number;
}

export type IndexStatus =
  | { state: 'indexing'; indexed: number }
  | { state: 'ready'; coverage: Coverage }
  | { state: 'failed'; error: ErrorInfo };

export interface TaskRequest {
  id: number;
  task: string;
  args: unknown[];
  /** Whether to read first what the server has written since. */
  refreshes: boolean;
}

/** `bug` is any error other than a `ZoodeckError`. */
export type TaskReply = { id: number } & ({ result: unknown } | { error: ErrorInfo } | { bug: Error });

export type WorkerMessage = TaskReply | { status: IndexStatus };

/**
 * `postMessage` alone would turn a Buffer into a Uint8Array, and copy all the memory behind it, which for a node's data
 * is a whole snapshot. `serialize` keeps its class, and copies only its own bytes.
 */
export function send(port: Pick<MessagePort, 'postMessage'>, message: TaskRequest | WorkerMessage): void {
  port.postMessage(serialize(message));
}

export function receive<Message extends TaskRequest | WorkerMessage>(bytes: Uint8Array): Message {
  return deserialize(bytes);
}
