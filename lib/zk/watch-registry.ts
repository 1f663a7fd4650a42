import type { Stop } from '../live';
import { callListener } from '../live/listeners';
import { hasCode } from '../model/errors/library';
import { parentOf } from '../model/paths';
import type { RequestSender } from './base-client';
import type { EmulatedWatches } from './compatibility/emulated-watches';
import type { Chroot } from './driver/chroot';
import { addWatch, removeWatch, type WatchMode } from './driver/read-requests';
import { OneShotWatches } from './one-shot-watches';
import type { OneShotListener, PersistentWatchOptions, WatchEvent } from './types';

const REFUSED_RETRY_MS = 5000;
/** For a subtree that is too large for emulated watches, and so is slow to read too. */
const TOO_LARGE_POLL_MS = 60_000;

interface Subscriber {
  listener(event: WatchEvent): void;
  recursive: boolean;
  /** Whether it has been told `armed` for the present watch on the server. Until then it is told nothing else. */
  armed: boolean;
  options: PersistentWatchOptions;
  stopEmulating?: Stop | undefined;
}

/** One request for a watch, on one connection. */
interface ServerWatch {
  mode: WatchMode;
  answered: boolean;
  retry?: NodeJS.Timeout;
}

interface WatchedPath {
  path: string;
  subscribers: Set<Subscriber>;
  recursiveCount: number;
  serverWatch?: ServerWatch | undefined;
}

/**
 * A session's watches, with one on the server for each path. Before 3.9 a second mode on a path replaces the first
 * (ZOOKEEPER-4466), so a recursive watch also serves the plain listeners of its path.
 */
export class WatchRegistry {
  readonly #chroot: Chroot;
  readonly #watches = new Map<string, WatchedPath>();
  readonly #oneShots: OneShotWatches;
  #connection: RequestSender | undefined;
  /** Takes the place of persistent watches while the server has none. */
  #emulation: EmulatedWatches | undefined;
  #isAttaching = false;

  constructor(chroot: Chroot) {
    this.#chroot = chroot;
    this.#oneShots = new OneShotWatches(chroot, (path) => !this.#emulation && this.#watches.has(path));
  }

  get isEmulating(): boolean {
    return this.#emulation !== undefined;
  }

  addOnce(path: string, listener: OneShotListener): Stop {
    return this.#oneShots.add(this.#connection, path, listener);
  }

  add(path: string, listener: Subscriber['listener'], options: PersistentWatchOptions): Stop {
    const { recursive = false } = options;
    const watch = this.#watches.get(path) ?? { path, subscribers: new Set(), recursiveCount: 0 };
    const subscriber: Subscriber = { listener, recursive, options, armed: false };
    this.#watches.set(path, watch);
    watch.subscribers.add(subscriber);
    watch.recursiveCount += Number(recursive);
    void this.#reconcile(watch);
    this.#emulate(path, subscriber);
    queueMicrotask(() => this.#arm(watch, subscriber));

    return () => {
      if (!watch.subscribers.delete(subscriber)) return;
      stopEmulating(subscriber);
      watch.recursiveCount -= Number(recursive);
      if (watch.subscribers.size === 0) this.#watches.delete(path);
      void this.#reconcile(watch);
    };
  }

  /**
   * Watches are lost with their connection. Each is placed again by its own small request, so no packet grows with
   * their number. They are armed together: otherwise a view of several paths could re-read one and show the others,
   * stale, as current.
   */
  async attach(connection: RequestSender, emulation?: EmulatedWatches): Promise<void> {
    this.#connection = connection;
    if (emulation) return this.#attachEmulation(emulation);
    this.#isAttaching = true;
    await Promise.all([...this.#watches.values()].map((watch) => this.#reconcile(watch)));
    if (this.#connection !== connection) return;
    this.#isAttaching = false;
    for (const watch of [...this.#watches.values()]) this.#armAll(watch);
  }

  detach(): void {
    this.#connection = undefined;
    if (this.#emulation) this.#emulation.listener = undefined;
    this.#emulation = undefined;
    for (const watch of this.#watches.values()) {
      forgetServerWatch(watch);
      for (const subscriber of watch.subscribers) stopEmulating(subscriber);
    }
    this.#oneShots.fireAll();
  }

  /** The server sends an event once, however many of the session's watches it matches. */
  dispatch({ type, path: serverPath }: WatchEvent): void {
    const path = this.#chroot.fromServer(serverPath);
    const event = { type, path };
    if (type !== 'children') this.#oneShots.fire(path);
    if (this.#emulation) {
      this.#emulation.notify(event);
      return;
    }
    if (type === 'children') {
      const own = this.#watches.get(path);
      if (own?.serverWatch?.mode === 'plain') notifySubscribers(own, false, event);
      return;
    }
    this.#deliver(event, true);
    const parent = path === '/' || type === 'changed' ? undefined : this.#watches.get(parentOf(path));
    if (parent?.serverWatch?.mode === 'recursive')
      notifySubscribers(parent, false, { type: 'children', path: parent.path });
  }

  #deliver(event: WatchEvent, includesRecursive: boolean): void {
    notifySubscribers(this.#watches.get(event.path), false, event);
    for (let above = event.path; includesRecursive; above = parentOf(above)) {
      notifySubscribers(this.#watches.get(above), true, event);
      if (above === '/') break;
    }
  }

  #attachEmulation(emulation: EmulatedWatches): void {
    this.#emulation = emulation;
    emulation.listener = {
      onEvent: ({ type, path, hasUnnamedChanges = false }) =>
        this.#deliver({ type, path }, type !== 'children' || hasUnnamedChanges),
      onUnwatched: (path) => this.#oneShots.fire(path),
    };
    for (const { path, subscribers } of this.#watches.values()) {
      for (const subscriber of subscribers) this.#emulate(path, subscriber);
    }
  }

  #emulate(path: string, subscriber: Subscriber): void {
    if (!this.#emulation) return;
    let poll: NodeJS.Timeout | undefined;
    const refuse = () => callListener(subscriber.listener, { type: 'armed', path, isRefused: true });
    const stop = this.#emulation.watch({ ...subscriber.options, root: path }, (isWatched) => {
      subscriber.armed = isWatched;
      if (isWatched) return callListener(subscriber.listener, { type: 'armed', path });
      poll = setInterval(refuse, TOO_LARGE_POLL_MS).unref();
      refuse();
    });
    subscriber.stopEmulating = () => {
      clearInterval(poll);
      stop();
    };
  }

  /** Sends at once, and settles when the server has answered. */
  async #reconcile(watch: WatchedPath): Promise<void> {
    const mode = wantedMode(watch);
    if (!this.#connection || this.#emulation || mode === watch.serverWatch?.mode) return;
    // A removal fails only where the watch has gone anyway.
    if (watch.serverWatch) this.#connection.send(removeWatch(this.#chroot, watch.path)).catch(() => {});
    forgetServerWatch(watch);
    const placed = mode && this.#place(this.#connection, watch, mode);
    // Last, so that one that is placed again at once is not removed with the old watch.
    this.#oneShots.fire(watch.path);
    await placed;
  }

  async #place(connection: RequestSender, watch: WatchedPath, mode: WatchMode): Promise<void> {
    const serverWatch: ServerWatch = { mode, answered: false };
    watch.serverWatch = serverWatch;
    try {
      await connection.send(addWatch(this.#chroot, watch.path, mode));
    } catch (error) {
      if (watch.serverWatch !== serverWatch || hasCode(error, 'CONNECTION_LOSS')) return;
      // Refused. Listeners are still told to read, now and at each new attempt, so they poll instead of missing
      // changes.
      serverWatch.retry = setTimeout(() => {
        forgetServerWatch(watch);
        void this.#reconcile(watch);
      }, REFUSED_RETRY_MS);
    }
    serverWatch.answered = true;
    this.#armAll(watch);
  }

  #armAll(watch: WatchedPath): void {
    for (const subscriber of [...watch.subscribers]) this.#arm(watch, subscriber);
  }

  #arm(watch: WatchedPath, subscriber: Subscriber): void {
    if (this.#isAttaching || !watch.serverWatch?.answered) return;
    if (subscriber.armed || !watch.subscribers.has(subscriber)) return;
    subscriber.armed = true;
    callListener(subscriber.listener, {
      type: 'armed',
      path: watch.path,
      ...(watch.serverWatch.retry && { isRefused: true }),
    });
  }
}

function wantedMode({ subscribers, recursiveCount }: WatchedPath): WatchMode | undefined {
  if (subscribers.size === 0) return undefined;
  return recursiveCount > 0 ? 'recursive' : 'plain';
}

function stopEmulating(subscriber: Subscriber): void {
  subscriber.stopEmulating?.();
  subscriber.stopEmulating = undefined;
}

function forgetServerWatch(watch: WatchedPath): void {
  clearTimeout(watch.serverWatch?.retry);
  watch.serverWatch = undefined;
  for (const subscriber of watch.subscribers) subscriber.armed = false;
}

function notifySubscribers(watch: WatchedPath | undefined, recursive: boolean, event: WatchEvent): void {
  for (const subscriber of watch?.subscribers ?? []) {
    if (subscriber.armed && subscriber.recursive === recursive) callListener(subscriber.listener, event);
  }
}
