import type { ServerResponse } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { follow } from '@/lib/live';
import type { Outcome } from '@/lib/model/outcome';
import type { User } from '@/server/console/define-use-case';
import { ApiError } from './errors';
import { firstStateDeadline, valueOrThrow } from './gate-client';
import type { EventSource, ServerSentEvent } from './route';

export const EVENTS_TYPE = 'text/event-stream';

/** Proxies close a connection that is silent for a minute. */
const HEARTBEAT_MS = 15_000;
const TOKEN_CHECK_MS = 1000;

interface StreamOptions {
  user: User;
  /** Who the request's token is now. */
  identify(): Promise<User | undefined>;
  /** Aborts when the reader has gone, or the dashboard stops. */
  signal: AbortSignal;
  heartbeatMs?: number | undefined;
}

/**
 * Sends a topic as server-sent events, until it throws the reason for the end. The headers wait for the first state, so
 * a stream that cannot start gets an error status. While the reader is behind, only the latest state is kept.
 */
export function sendEvents(response: ServerResponse, source: EventSource, options: StreamOptions): Promise<never> {
  const { user, identify, signal, heartbeatMs = HEARTBEAT_MS } = options;
  let latest: Outcome<unknown> | undefined;
  let sent: typeof latest;
  let wroteAt = performance.now();
  let stop = () => {};

  function write(text: string): void {
    if (!response.headersSent) {
      // The second header keeps nginx from holding events back.
      response.writeHead(200, { 'content-type': EVENTS_TYPE, 'x-accel-buffering': 'no' });
    }
    response.write(text);
    wroteAt = performance.now();
  }

  function send(outcome: typeof latest, current: User | undefined): void {
    if (!current) throw new ApiError('TOKEN_NEEDED');
    if (!isDeepStrictEqual(current.grants, user.grants)) throw new ApiError('RIGHTS_CHANGED');
    if (!source.topic.isCurrentFor(current)) throw new ApiError('SETTINGS_CHANGED');
    if (response.writableNeedDrain) return;
    const events = outcome && outcome !== sent ? source.eventsOf(valueOrThrow(outcome)) : [];
    sent = outcome;
    if (events.length > 0) write(events.map(formatEvent).join(''));
    else if (response.headersSent && performance.now() - wroteAt >= heartbeatMs) write(': heartbeat\n\n');
  }

  return new Promise<never>((_, end) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => end(signal.reason));
    const deadline = firstStateDeadline(end);
    const watch = (wake: () => void) => {
      const timer = setInterval(wake, Math.min(TOKEN_CHECK_MS, heartbeatMs));
      response.on('drain', wake);
      const stopTopic = source.topic.start((outcome) => {
        clearTimeout(deadline);
        latest = outcome;
        wake();
      });
      return () => {
        clearTimeout(deadline);
        clearInterval(timer);
        response.off('drain', wake);
        stopTopic();
      };
    };
    // The token is checked after each state and before it is sent, so nothing newer than a revocation gets out.
    const read = async () => ({ outcome: latest, current: await identify() });
    const onState = ({ outcome, current }: Awaited<ReturnType<typeof read>>) => {
      try {
        send(outcome, current);
      } catch (error) {
        end(error);
      }
    };
    stop = follow({ watch, read }, { onState, onError: end });
  }).finally(() => stop());
}

/** A reader that is behind would keep the connection, and with it a shutdown, waiting. */
export function endEvents(response: ServerResponse, reason: unknown): void {
  response.end(formatEvent({ event: 'end', data: reason }));
  setImmediate(() => response.writableFinished || response.destroy());
}

function formatEvent({ event, data }: ServerSentEvent): string {
  return `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
}

/** One `state` event for each state that differs from the last. */
export function stateEvents<State>(toJson: (state: State) => unknown): EventSource['eventsOf'] {
  let last: unknown;
  return (state) => {
    const data = toJson(state as State);
    if (isDeepStrictEqual(data, last)) return [];
    last = data;
    return [{ event: 'state', data }];
  };
}
