import { setMaxListeners } from 'node:events';
import type { Stop } from '../live';
import { Listeners } from '../live/listeners';
import { hasCode, ZoodeckError } from '../model/errors/library';
import { assertPath } from '../model/paths';
import { BaseClient } from './base-client';
import { ContainerSubstitutes } from './compatibility/container-substitutes';
import { type ConnectionSettings, resolveConnectionSettings } from './connection-settings';
import { ClientSession, type SharedState } from './session';
import { TlsDiagnostics } from './tls-diagnostics';
import type {
  CallOptions,
  Connection,
  ConnectionOptions,
  PersistentWatchOptions,
  Session,
  SessionState,
  WatchEvent,
  WriteObserver,
  WriteRule,
} from './types';

/** Only `openConnection` calls this, so that no connection lacks the write policy. Its sessions have the same rules. */
export function createConnection(
  hosts: string,
  options: ConnectionOptions,
  writeRules: readonly WriteRule[],
  observeWrite?: WriteObserver,
): Connection {
  return new RenewingConnection({ ...resolveConnectionSettings(hosts, options, writeRules), observeWrite });
}

const LAST_SWEEP_MS = 2000;

interface MovableWatch {
  start(session: Session): Stop;
  stop: Stop;
}

class RenewingConnection extends BaseClient<ClientSession> implements Connection {
  readonly hosts: string;
  session: ClientSession;
  problem: ZoodeckError | undefined;

  protected readonly containerSubstitutes = new ContainerSubstitutes(() => this);
  readonly #ending = new AbortController();
  readonly ended = this.#ending.signal;
  readonly #states = new Listeners<[SessionState, Session]>();
  readonly #errorChanges = new Listeners<[ZoodeckError | undefined]>();
  readonly #closing = new Listeners<[]>();
  readonly #watches = new Set<MovableWatch>();
  /** Every session that still holds a socket or a timer. */
  readonly #sessions = new Set<ClientSession>();
  readonly #shared: SharedState;
  #closed = false;
  #swept: Promise<void> | undefined;

  constructor(settings: ConnectionSettings) {
    super(settings);
    setMaxListeners(0, this.ended);
    this.hosts = settings.hosts;
    const { containerSubstitutes } = this;
    this.#shared = { tlsDiagnostics: new TlsDiagnostics(settings.servers), containerSubstitutes, lastZxid: 0n };
    this.session = this.#openMainSession();
  }

  get roundTripMs() {
    return this.session.roundTripMs;
  }

  protected get sessionId() {
    return this.session.id;
  }

  onState(listener: (state: SessionState, session: Session) => void): Stop {
    return this.#states.add(listener);
  }

  onErrorChange(listener: (error: ZoodeckError | undefined) => void): Stop {
    return this.#errorChanges.add(listener);
  }

  onClosing(listener: () => void): Stop {
    return this.#closing.add(listener);
  }

  connected({ signal }: CallOptions = {}): Promise<Session> {
    return this.pendingCalls.submit((session) => session, { signal });
  }

  watch(path: string, listener: (event: WatchEvent) => void, options?: PersistentWatchOptions): Stop {
    assertPath(path);
    const start = (session: Session) => session.watch(path, listener, options);
    const watch = { start, stop: start(this.session) };
    this.#watches.add(watch);
    return () => {
      this.#watches.delete(watch);
      watch.stop();
    };
  }

  openSession(auth?: ConnectionOptions['auth']): ClientSession {
    const credentials = auth ? this.settings.credentials.withAuth(auth) : this.settings.credentials;
    const session = new ClientSession({ ...this.settings, credentials }, this.#shared);
    this.#sessions.add(session);
    session.ended.addEventListener('abort', () => session.released.then(() => this.#sessions.delete(session)));
    if (this.#closed) void session.close();
    return session;
  }

  async close(): Promise<void> {
    const wasConnected = this.session.state === 'connected';
    if (!this.#closed) this.#closing.emit();
    this.#closed = true;
    this.#end(new ZoodeckError('CLOSED', {}));
    await Promise.all([...this.#sessions].map((session) => session.close()));
    this.containerSubstitutes.stop();
    if (wasConnected && !this.containerSubstitutes.isEmpty) this.#swept ??= this.#sweepOnce();
    await this.#swept;
  }

  /** On a new session, because ending the others is what has emptied some of those nodes. */
  async #sweepOnce(): Promise<void> {
    const session = new ClientSession(this.settings, this.#shared);
    const timer = setTimeout(() => session.close(), LAST_SWEEP_MS);
    await this.containerSubstitutes.sweep(session);
    clearTimeout(timer);
    await session.close();
  }

  #openMainSession(): ClientSession {
    const session = this.openSession();
    session.onFailure(() => this.#setError(session.problem));
    session.onState((state) => this.#onSessionState(state, session));
    // Before any caller's listener, so that a call made from one waits for the next session.
    session.ended.addEventListener('abort', () => this.pendingCalls.pause());
    return session;
  }

  #onSessionState(state: SessionState, session: ClientSession): void {
    if (state === 'connected') this.pendingCalls.resume(session);
    else this.pendingCalls.pause();
    const error = session.problem;
    const isFinal = state === 'ended' && error && !hasCode(error, 'SESSION_EXPIRED', 'CLOSED');
    if (isFinal) this.#end(error);
    this.#setError(error);
    this.#states.emit(state, session);
    if (state === 'ended' && !isFinal && !this.#closed) this.#renew();
  }

  #end(reason: ZoodeckError): void {
    this.pendingCalls.end(reason);
    this.#ending.abort(reason);
  }

  #renew(): void {
    this.session = this.#openMainSession();
    for (const watch of this.#watches) {
      watch.stop();
      watch.stop = watch.start(this.session);
    }
    this.#states.emit('connecting', this.session);
  }

  #setError(sessionError: ZoodeckError | undefined): void {
    // An expiry is the effect of an outage, not its cause, and the next session is on its way.
    const hasExpired = sessionError?.code === 'SESSION_EXPIRED';
    const error = hasExpired
      ? new ZoodeckError('UNAVAILABLE', { hosts: this.hosts }, { cause: sessionError })
      : sessionError;
    const changed = error?.code !== this.problem?.code;
    this.problem = error;
    if (changed) this.#errorChanges.emit(error);
  }
}
