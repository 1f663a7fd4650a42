import type { Socket } from 'socket.io';
import type { Stop } from '@/lib/live';
import { ZoodeckError } from '@/lib/model/errors';
import { type ClientSocketEvents, encodeFrame, type ServerSocketEvents } from '@/lib/model/live/protocol';
import { failure } from '@/lib/model/outcome';
import type { User } from '@/server/console/define-use-case';
import type { Gate } from '@/server/console/gate';
import { FrameOutbox } from './frame-outbox';
import type { ActiveTopics, SendFrame } from './topic-broadcaster';

const MAX_SUBSCRIPTIONS = 1000;

/** Serves the subscriptions of one page until its socket closes. */
export function serveSubscriptions(
  socket: Socket<ClientSocketEvents, ServerSocketEvents>,
  { gate, activeTopics, user }: { gate: Gate; activeTopics: ActiveTopics; user: User | undefined },
): void {
  const subscriptions = new Map<number, Stop>();
  const outbox = new FrameOutbox(socket);

  function unsubscribe(id: number) {
    subscriptions.get(id)?.();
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
    if (topic.status === 'ok') subscriptions.set(id, activeTopics.join(topic.value, send));
    // A refusal is small. It does not wait in the outbox, which a page could otherwise fill without limit.
    else socket.emit('frame', id, encodeFrame({ value: topic }), () => {});
  });
  socket.on('unsubscribe', unsubscribe);
  socket.on('disconnect', () => {
    for (const id of subscriptions.keys()) unsubscribe(id);
  });
}
