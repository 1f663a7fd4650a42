import type { Stop } from '@/lib/zk';
import type { Feed } from '@/server/console/gate';
import { Channel, type SendFrame } from './channel';

/** Runs each feed once for all of its viewers, and stops it when the last one leaves. */
export class Hub {
  readonly #running = new Map<string, { channel: Channel; stop: Stop }>();

  join(feed: Feed, send: SendFrame): Stop {
    const running = this.#running.get(feed.key) ?? this.#start(feed);
    const leave = running.channel.join(send);
    return () => {
      leave();
      if (!running.channel.isEmpty || this.#running.get(feed.key) !== running) return;
      this.#running.delete(feed.key);
      running.stop();
    };
  }

  #start(feed: Feed) {
    const channel = new Channel();
    const running = { channel, stop: feed.start((outcome) => channel.publish(outcome)) };
    this.#running.set(feed.key, running);
    return running;
  }
}
