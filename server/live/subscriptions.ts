import { isDeepStrictEqual } from 'node:util';
import type { Socket } from 'socket.io';
import type { Stop } from '@/lib/live';
import { ZoodeckError } from '@/lib/model/errors';
import { type ClientSocketEvents, encodeFrame, type ServerSocketEvents } from '@/lib/model/live/protocol';
import { failure } from '@/lib/model/outcome';
import type { User } from '@/server/console/define-use-case';
import type { AuthorizedTopic, Gate } from '@/server/console/gate';
import { FrameOutbox } from './frame-outbox';
import type { ActiveTopics, SendFrame } from './topic-broadcaster';

const MAX_SUBSCRIPTIONS = 1000;

export interface Subscriptions {
  /** Takes the user as they are now. Returns false if some topic would no longer be opened, or refused, as it was. */
  continueAs(user: User): boolean;
}

/** Serves the subscriptions of one page until its socket closes. */
export function serveSubscriptions(
  socket: Socket<ClientSocketEvents, ServerSocketEvents>,
  { gate, activeTopics, user }: { gate: Gate; activeTopics: ActiveTopics; user: User | undefined },
): Subscriptions {
  const subscriptions = new Map<number, { topic: AuthorizedTopic; stop: Stop }>();
  const outbox = new FrameOutbox(socket);
  let hasRefused = false;

  function unsubscribe(id: number) {
    subscriptions.get(id)?.stop();
    subscriptions.delete(id);
    outbox.cancel(id);
  }

  socket.on('subscribe', (id, name, input, at) => {
    unsubscribe(id);
    const send: SendFrame = (frame, acknowledge) => outbox.send(id, frame, acknowledge);
    const topic =
      subscriptions.size < MAX_SUBSCRIPTIONS
        ? gate.openTopic({ user, cluster: socket.handshake.auth.cluster, name, input, at })
        : failure(new ZoodeckError('TOO_MANY_VIEWS', { limit: MAX_SUBSCRIPTIONS }));
    hasRefused ||= topic.status === 'denied';
    if (topic.status === 'ok')
      subscriptions.set(id, { topic: topic.value, stop: activeTopics.join(topic.value, send) });
    // A refusal is small. It does not wait in the outbox, which a page could otherwise fill without limit.
    else socket.emit('frame', id, encodeFrame({ value: topic }), () => {});
  });
  socket.on('unsubscribe', unsubscribe);
  socket.on('disconnect', () => {
    for (const id of subscriptions.keys()) unsubscribe(id);
  });

  return {
    continueAs(now) {
      const mayNowBeAllowed = hasRefused && !isDeepStrictEqual(now.grants, user?.grants);
      user = now;
      return !mayNowBeAllowed && [...subscriptions.values()].every(({ topic }) => topic.isCurrentFor(now));
    },
  };
}
