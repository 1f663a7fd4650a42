/** Talks to a dashboard without a browser, with whatever headers a test chooses. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { io, type Socket } from 'socket.io-client';
import type { Outcome } from '@/lib/model/outcome';
import { applyFrame } from '@/lib/model/wire';
import { CHECKOUT } from './command';

type Headers = Record<string, string>;

/** Not `fetch`, which does not let us set Host. */
export async function send(url: string, headers: Headers = {}, body?: string) {
  const outgoing = request(url, { method: body === undefined ? 'GET' : 'POST', headers, agent: false }).end(body);
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** Calls the server action as a page does. */
export function sendCommand(origin: string, headers: Headers, name: string, input: unknown) {
  const manifest = JSON.parse(readFileSync(`${CHECKOUT}.next/server/server-reference-manifest.json`, 'utf8'));
  const [action = ''] = Object.keys(manifest.node);
  return send(
    origin,
    { ...headers, 'next-action': action, 'content-type': 'text/plain' },
    JSON.stringify([name, input]),
  );
}

/** A socket of its own, which does not connect again. */
export function openSocket(origin: string, headers: Headers): Socket {
  return io(origin, { transports: ['websocket'], extraHeaders: headers, reconnection: false, forceNew: true });
}

/** Follows one topic as a page does, as the socket's only subscription. */
export function view<State>(
  socket: Socket,
  topic: string,
  input: unknown,
  onOutcome: (outcome: Outcome<State>) => void,
): void {
  let outcome: Outcome<State> | undefined;
  socket.on('frame', (_id, frame, acknowledge) => {
    outcome = applyFrame(outcome, frame);
    onOutcome(outcome);
    acknowledge();
  });
  socket.emit('subscribe', 1, topic, input);
}

/** The first outcome of a topic. Rejects if the socket is refused. */
export async function firstFrame(origin: string, headers: Headers, topic: string, input: unknown) {
  const socket = openSocket(origin, headers);
  try {
    return await new Promise((resolve, reject) => {
      socket.on('connect_error', reject);
      view(socket, topic, input, resolve);
    });
  } finally {
    socket.disconnect();
  }
}
