import type { Socket } from 'node:net';
import { isZoodeckError, ZoodeckError } from '../../model/problems';
import { MAX_INT32 } from '../range';
import type { WatchEvent } from '../types';
import { FrameSplitter, frame, frameRequests, type Outgoing } from './frames';
import { OP, STATUS, XID_NOTIFICATION, XID_PING } from './protocol';
import { Reader } from './reader';
import type { Request } from './request';
import { HUNG_UP } from './socket';
import { decodeEvent } from './watches';

/** A greeting is under 50 bytes. The first bytes of another protocol, such as "HTTP", read as a far longer one. */
const MAX_GREETING_BYTES = 256;
const MAX_REPLY_BYTES = 2 ** 30;

export interface LinkOptions {
  /** How long the server may take over its greeting, in milliseconds. */
  patience: number;
  onEvent?(event: WatchEvent): void;
  /** Called once, before any caller learns that its request was lost. */
  onClose?(): void;
}

interface Pending {
  answer(status: number, reply: Reader): void;
  reject(error: unknown): void;
}

/** Xids stay positive: the negative ones have meanings of their own. */
export function nextXid(xid: number): number {
  return (xid % MAX_INT32) + 1;
}

/** One socket to one server: framing, replies, pings and the read timeout. It knows nothing of sessions. */
export class Link {
  /** The newest zxid that the server has answered with. */
  lastZxid = 0n;
  /** By `performance.now()`. */
  lastHeard = 0;
  readonly closed: Promise<void>;

  readonly #socket: Socket;
  readonly #options: LinkOptions;
  readonly #frames = new FrameSplitter(MAX_GREETING_BYTES);
  readonly #pending = new Map<number, Pending>();
  readonly #outbox: Outgoing[] = [];
  #greeting: Pending | undefined;
  #xid = 0;
  #silence: NodeJS.Timeout;
  /** Those of the requests that have a patience of their own. */
  readonly #shorterSilences = new Set<NodeJS.Timeout>();
  #ping: NodeJS.Timeout | undefined;
  #loss: ZoodeckError | undefined;

  constructor(socket: Socket, options: LinkOptions) {
    this.#socket = socket;
    this.#options = options;
    this.#silence = this.#closeAfterSilence(options.patience);
    this.closed = new Promise((resolve) => socket.once('close', () => resolve()));
    socket.on('data', (chunk: Buffer) => this.#receive(chunk));
    socket.on('error', (error) => this.close(error));
    socket.on('end', () => this.close(Object.assign(new Error('The server closed the connection'), { code: HUNG_UP })));
  }

  /** The first exchange, which has no headers. */
  greet(body: Buffer): Promise<Reader> {
    return new Promise((resolve, reject) => {
      this.#greeting = { answer: (_, reply) => resolve(reply), reject };
      this.#socket.write(frame(body));
    });
  }

  /**
   * Pings by the time since the last send, because the server counts only what it receives. Twice as often as the Java
   * client: a new lease relies on how recently the leader must have heard of its session.
   */
  keepAlive(sessionTimeout: number): void {
    if (this.#loss) return;
    clearTimeout(this.#silence);
    this.#silence = this.#closeAfterSilence((sessionTimeout * 2) / 3);
    this.#ping = setTimeout(() => this.#write(XID_PING, OP.PING, Buffer.alloc(0)), sessionTimeout / 6);
  }

  get isOpen(): boolean {
    return !this.#loss;
  }

  send<Result>(request: Request<Result>): Promise<Result> {
    const answer = new Promise<Result>((resolve, reject) => {
      if (this.#loss) throw this.#loss;
      this.#xid = nextXid(this.#xid);
      const xid = request.xid ?? this.#xid;
      this.#pending.set(xid, {
        answer: (status, reply) =>
          status === STATUS.OK ? resolve(request.decode(reply)) : reject(request.refused(status)),
        reject,
      });
      this.#write(xid, request.opcode, request.body);
    });
    if (request.patience === undefined) return answer;
    const silence = this.#closeAfterSilence(request.patience);
    this.#shorterSilences.add(silence);
    return answer.finally(() => {
      clearTimeout(silence);
      this.#shorterSilences.delete(silence);
    });
  }

  /** Fails every unanswered request with CONNECTION_LOSS. */
  close(cause?: unknown): void {
    if (this.#loss) return;
    this.#loss = new ZoodeckError('CONNECTION_LOSS', {}, { cause });
    clearTimeout(this.#silence);
    clearTimeout(this.#ping);
    this.#socket.destroy();
    this.#options.onClose?.();
    this.#greeting?.reject(this.#loss);
    for (const { reject } of this.#pending.values()) reject(this.#loss);
    this.#pending.clear();
  }

  #closeAfterSilence(milliseconds: number): NodeJS.Timeout {
    return setTimeout(() => {
      const { lastHeard } = this;
      // If it was this process that stalled, the answer is there to be read first.
      setImmediate(() => {
        if (this.lastHeard === lastHeard) this.close(new Error(`No answer for ${Math.round(milliseconds)} ms`));
      });
    }, milliseconds);
  }

  #write(xid: number, opcode: number, body: Buffer): void {
    // Requests made in one turn share a write, which costs more than all else in a small one.
    if (this.#outbox.length === 0) process.nextTick(() => this.#flush());
    this.#outbox.push({ xid, opcode, body });
  }

  #flush(): void {
    const requests = this.#outbox.splice(0);
    if (this.#loss) return;
    this.#socket.write(frameRequests(requests));
    this.#ping?.refresh();
  }

  #receive(chunk: Buffer): void {
    this.lastHeard = performance.now();
    this.#silence.refresh();
    for (const silence of this.#shorterSilences) silence.refresh();
    try {
      for (const bytes of this.#frames.push(chunk)) {
        if (this.#loss) return;
        if (this.#greeting) this.#receiveGreeting(this.#greeting, new Reader(bytes));
        else this.#receiveReply(new Reader(bytes));
      }
    } catch (error) {
      this.close(error);
    }
  }

  #receiveGreeting(greeting: Pending, reply: Reader): void {
    this.#greeting = undefined;
    this.#frames.limit = MAX_REPLY_BYTES;
    greeting.answer(STATUS.OK, reply);
  }

  #receiveReply(reply: Reader): void {
    const xid = reply.int();
    const zxid = BigInt.asIntN(64, reply.long());
    const status = reply.int();
    if (xid === XID_NOTIFICATION) {
      const event = decodeEvent(reply);
      if (event) this.#options.onEvent?.(event);
      return;
    }
    if (zxid > this.lastZxid) this.lastZxid = zxid;
    if (status === STATUS.CONNECTION_LOSS || status === STATUS.SESSION_MOVED) {
      throw new Error('The server no longer serves this session');
    }
    if (xid !== XID_PING) this.#answer(xid, status, reply);
    // The next handshake confirms it, and meanwhile nothing more is sent here.
    if (status === STATUS.SESSION_EXPIRED) throw new Error('The server has expired this session');
  }

  #answer(xid: number, status: number, reply: Reader): void {
    const pending = this.#pending.get(xid);
    if (!pending) throw new Error(`The server answered request ${xid}, which was not sent`);
    try {
      pending.answer(status, reply);
    } catch (error) {
      // A refused transaction is an answer. A reply that cannot be decoded is a broken link.
      if (!isZoodeckError(error)) throw error;
      pending.reject(error);
    }
    this.#pending.delete(xid);
  }
}
