import type { Outcome } from '@/lib/model/outcome';
import { diff } from '@/lib/model/patch';
import { encodeFrame, type Frame } from '@/lib/model/wire';
import type { Stop } from '@/lib/zk';

export type SendFrame = (frame: Frame, acknowledge: () => void) => void;

interface Viewer {
  send: SendFrame;
  /** What the frames so far have given it. */
  has: Outcome<unknown> | undefined;
  isAwaited: boolean;
}

/**
 * Brings viewers to the latest outcome, each by a patch from the one that it has. A viewer is sent one frame at a time,
 * so one who stops answering, such as a sleeping laptop, costs that frame and that outcome and no more.
 */
export class Channel {
  readonly #viewers = new Set<Viewer>();
  #latest: Outcome<unknown> | undefined;
  /** To the latest outcome, by the one that they start from. Each is made once, however many need it. */
  readonly #frames = new Map<Viewer['has'], Frame | undefined>();

  get isEmpty(): boolean {
    return this.#viewers.size === 0;
  }

  publish(outcome: Outcome<unknown>): void {
    this.#latest = outcome;
    this.#frames.clear();
    for (const viewer of this.#viewers) this.#update(viewer);
  }

  join(send: SendFrame): Stop {
    const viewer: Viewer = { send, has: undefined, isAwaited: false };
    this.#viewers.add(viewer);
    this.#update(viewer);
    return () => this.#viewers.delete(viewer);
  }

  #update(viewer: Viewer): void {
    if (viewer.isAwaited || viewer.has === this.#latest) return;
    const frame = this.#frameFrom(viewer.has);
    viewer.has = this.#latest;
    if (!frame) return;
    viewer.isAwaited = true;
    viewer.send(frame, () => {
      viewer.isAwaited = false;
      if (this.#viewers.has(viewer)) this.#update(viewer);
    });
  }

  /** Undefined if nothing has changed. */
  #frameFrom(outcome: Viewer['has']): Frame | undefined {
    if (!this.#frames.has(outcome)) {
      const patch = diff(outcome, this.#latest);
      this.#frames.set(outcome, patch && encodeFrame(patch));
    }
    return this.#frames.get(outcome);
  }
}
