import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Stop } from '../live';
import { Listeners } from '../live/listeners';
import { hasCode, ZoodeckError } from '../model/errors/library';
import { assertPath } from '../model/paths';
import { hexOf } from '../model/znode';
import { BaseClient, type RequestSender } from './base-client';
import { type MissingOpcodes, missingByServer, probe } from './compatibility/capabilities';
import type { ContainerSubstitutes } from './compatibility/container-substitutes';
import { OldServerConnection } from './compatibility/old-server-connection';
import type { ConnectionSettings } from './connection-settings';
import {
  attachSession,
  blankSessionCredentials,
  closeSession,
  connectToServer,
  type SessionCredentials,
} from './driver/handshake';
import { sync } from './driver/read-requests';
import type { ServerConnection } from './driver/server-connection';
import { endSession } from './end-session';
import { isLoginError } from './login-credentials';
import { waitForQuorum, withoutWrites } from './read-only-server';
import { retryUntilAnswered } from './retry';
import { type ConnectAttempt, ServerRotation } from './server-rotation';
import type { TlsDiagnostics } from './tls-diagnostics';
import type { CallOptions, OneShotListener, PersistentWatchOptions, Session, SessionState, WatchEvent } from './types';
import { WatchRegistry } from './watch-registry';

/** Servers expire sessions on ticks, so one can outlive its timeout a little. The Java client allows the same. */
const EXPIRY_MARGIN = 4 / 3;

/** What all the sessions of one connection have in common. */
export interface SharedState {
  tlsDiagnostics: TlsDiagnostics;
  containerSubstitutes: ContainerSubstitutes;
  /** What the last session to lose a server with a quorum had seen. */
  lastZxid: bigint;
}

/** One session and its state. It uses one connection to a server at a time, and replaces one that is lost. */
export class ClientSession extends BaseClient<RequestSender> implements Session {
  state: SessionState = 'connecting';
  problem: ZoodeckError | undefined;
  sessionCredentials: SessionCredentials;
  /** Settles once the session has ended and has closed its sockets. */
  released: Promise<unknown> = Promise.resolve();

  protected readonly containerSubstitutes: ContainerSubstitutes;
  readonly #ending = new AbortController();
  readonly ended = this.#ending.signal;
  readonly #states = new Listeners<[SessionState]>();
  readonly #failures = new Listeners<[]>();
  readonly #watches: WatchRegistry;
  readonly #rotation: ServerRotation;
  readonly #shared: SharedState;
  readonly #openedAt = performance.now();
  #connection: ServerConnection | undefined;
  /** The latest connection that carried calls. */
  #lastConnection: ServerConnection | undefined;
  #expiryTimer: NodeJS.Timeout | undefined;
  #isEndedOnServer = false;

  constructor(settings: ConnectionSettings, shared: SharedState) {
    super(settings);
    this.containerSubstitutes = shared.containerSubstitutes;
    this.#shared = shared;
    setMaxListeners(0, this.ended);
    this.sessionCredentials = blankSessionCredentials(settings.sessionTimeout);
    this.#watches = new WatchRegistry(settings.chroot);
    this.#rotation = new ServerRotation(settings.servers);
    void this.#stayConnected();
  }

  get id() {
    return this.sessionCredentials.id === 0n ? undefined : hexOf(this.sessionCredentials.id);
  }

  protected get sessionId() {
    return this.id;
  }

  get timeout() {
    return this.sessionCredentials.timeout;
  }

  get heardAt() {
    return Date.now() - Math.ceil(performance.now() - (this.#lastConnection?.lastHeard ?? this.#openedAt));
  }

  get roundTripMs() {
    return this.#lastConnection?.roundTripMs ?? 0;
  }

  get hasEmulatedWatches() {
    return this.#watches.isEmulating;
  }

  get isOnReadOnlyServer() {
    return this.sessionCredentials.isReadOnly ?? false;
  }

  get isSignedIn() {
    const { credentials, tls } = this.settings;
    return !credentials.isEmpty || Boolean(tls?.hasCertificate);
  }

  onState(listener: (state: SessionState) => void): Stop {
    return this.#states.add(listener);
  }

  /** Called after each failed attempt to connect. */
  onFailure(listener: () => void): Stop {
    return this.#failures.add(listener);
  }

  connected({ signal }: CallOptions = {}): Promise<void> {
    return this.pendingCalls.submit(() => {}, { signal });
  }

  watch(path: string, listener: (event: WatchEvent) => void, options: PersistentWatchOptions = {}): Stop {
    assertPath(path);
    return this.#watches.add(path, listener, options);
  }

  watchOnce(path: string, listener: OneShotListener): Stop {
    assertPath(path);
    return this.#watches.addOnce(path, listener);
  }

  async close(): Promise<void> {
    this.#end(new ZoodeckError('CLOSED', {}));
    await this.released;
  }

  async expire(): Promise<void> {
    this.#end(new ZoodeckError('SESSION_EXPIRED', {}), true);
    await this.released;
  }

  async closeWithRetry(): Promise<void> {
    try {
      if (this.id) await retryUntilAnswered(this, () => closeSession(this));
      this.#isEndedOnServer = true;
    } catch {
      // It has ended meanwhile, perhaps by an attempt whose reply was lost.
    }
    await this.close();
  }

  async #stayConnected(): Promise<void> {
    for (;;) {
      const attempt = this.#rotation.next(this.timeout);
      await sleep(attempt.pause, undefined, { signal: this.ended }).catch(() => {});
      if (this.ended.aborted) return;
      const startedAt = performance.now();
      try {
        await this.#connectTo(attempt);
      } catch (error) {
        this.#rotation.recordFailure(attempt, performance.now() - startedAt);
        await this.#onAttemptFailed(attempt, error);
      }
    }
  }

  /** Connects to one server, and resolves when that connection closes. Throws if it never became usable. */
  async #connectTo(
    attempt: ConnectAttempt,
    probed?: { ip: string | undefined; missing: MissingOpcodes },
  ): Promise<void> {
    const { server, turn, timeoutMs, isRetry } = attempt;
    await this.settings.credentials.prepare(server, this.ended);
    if (this.ended.aborted) return;
    let attached = false;
    const connection = connectToServer({ ...server, turn, ip: probed?.ip }, this.settings.tls, {
      timeoutMs,
      onEvent: (event) => this.#watches.dispatch(event),
      onClose: () => attached && this.#onConnectionLost(connection),
    });
    this.#connection = connection;
    try {
      const acceptsReadOnly = this.settings.allowReadOnlyServer && isRetry && !this.id;
      this.sessionCredentials = await attachSession(connection, server, this.sessionCredentials, acceptsReadOnly);
      attached = true;
      clearTimeout(this.#expiryTimer);
      this.#shared.tlsDiagnostics.recordSuccess();
      await this.settings.credentials.authenticate(connection, server);
      const key = `${connection.ip} ${server.port}`;
      const known = probed?.missing ?? missingByServer.get(key) ?? new Set();
      const missing = await this.#syncAndProbe(connection, known);
      if (missing) {
        missingByServer.set(key, missing);
        connection.close();
        if (!this.ended.aborted) await this.#connectTo(attempt, { ip: connection.ip, missing });
        return;
      }
      await this.#carryCalls(connection, known);
      if (!this.ended.aborted) missingByServer.delete(key);
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  /** A new session has seen no zxid yet, so a server that lags would accept it. Gives what `probe` gives. */
  async #syncAndProbe(connection: ServerConnection, known: MissingOpcodes): Promise<MissingOpcodes | undefined> {
    const { isOnReadOnlyServer } = this;
    const synced = (isOnReadOnlyServer ? withoutWrites(connection) : connection).send({ ...sync(), isRead: true });
    synced.catch(() => {});
    // The probe may overtake the sync. It goes second, because an old server hangs up after it.
    // A server that demands a login refuses the sync and hangs up, so the sync has the reason why the probe was lost.
    const missing = await probe(connection, known).catch((error: unknown) => synced.then(() => Promise.reject(error)));
    if (missing) return missing;
    await synced;
    if (isOnReadOnlyServer && connection.lastZxid < this.#shared.lastZxid) {
      throw new Error('The read-only server is behind what an earlier session has seen');
    }
    return undefined;
  }

  /** Resolves when the connection closes. */
  async #carryCalls(connection: ServerConnection, missing: MissingOpcodes): Promise<void> {
    if (!connection.isOpen) return;
    const since = performance.now();
    this.problem = undefined;
    this.#lastConnection = connection;
    const old = missing.size > 0 ? new OldServerConnection(connection, this.settings, missing) : undefined;
    // Watches go first, so that a read which waited is covered by them.
    void this.#watches.attach(old ?? connection, old?.watches);
    this.pendingCalls.resume(this.isOnReadOnlyServer ? withoutWrites(old ?? connection) : (old ?? connection));
    if (this.isOnReadOnlyServer) void waitForQuorum(this.settings, this.ended).then(() => this.expire());
    this.#setState('connected');
    await connection.closed;
    this.#rotation.recordSuccess(performance.now() - since);
  }

  #onConnectionLost({ lastZxid, lastHeard }: ServerConnection): void {
    if (this.ended.aborted) return;
    if (this.isOnReadOnlyServer) {
      if (this.state === 'connected') this.#end(new ZoodeckError('SESSION_EXPIRED', {}));
      else this.sessionCredentials = blankSessionCredentials(this.settings.sessionTimeout);
      return;
    }
    if (lastZxid > 0n) this.#shared.lastZxid = lastZxid;
    if (lastZxid > this.sessionCredentials.lastZxid) this.sessionCredentials = { ...this.sessionCredentials, lastZxid };
    // Only a server can say that the session has expired, but a dead or wiped one never will.
    const remaining = lastHeard + this.timeout * EXPIRY_MARGIN - performance.now();
    this.#expiryTimer = setTimeout(() => this.#end(new ZoodeckError('SESSION_EXPIRED', {})), Math.max(remaining, 0));
    if (this.state !== 'connected') return;
    this.pendingCalls.pause();
    this.#watches.detach();
    this.problem = new ZoodeckError('UNAVAILABLE', { hosts: this.settings.hosts });
    this.#setState('disconnected');
  }

  async #onAttemptFailed({ server, timeoutMs }: ConnectAttempt, error: unknown): Promise<void> {
    const { hosts, tls, credentials, servers } = this.settings;
    const tlsError = hasCode(error, 'CONNECTION_LOSS')
      ? await this.#shared.tlsDiagnostics.explain(server, error.cause, { tls, timeout: timeoutMs, signal: this.ended })
      : undefined;
    if (this.ended.aborted) return;
    const failure =
      hasCode(error, 'SESSION_EXPIRED', 'NOT_ZOOKEEPER') || isLoginError(error)
        ? error
        : (tlsError ?? new ZoodeckError('UNAVAILABLE', { hosts }, { cause: error }));
    const hasNoServer = tlsError && this.#shared.tlsDiagnostics.allServersMisconfigured;
    if (hasCode(error, 'SESSION_EXPIRED') || credentials.isRefused(error, servers) || hasNoServer) {
      this.#end(failure);
      return;
    }
    this.problem = failure;
    this.#failures.emit();
  }

  #end(reason: ZoodeckError, tellsServer = reason.code === 'CLOSED'): void {
    if (this.ended.aborted) return;
    const connection = this.state === 'connected' ? this.#connection : undefined;
    if (!connection) this.#connection?.close();
    clearTimeout(this.#expiryTimer);
    this.#watches.detach();
    this.pendingCalls.end(reason);
    this.problem = reason;
    this.state = 'ended';
    // `endSession` sends nothing in this tick, so a lock's holder learns of the end before anyone can take its place.
    const mustEndOnServer = tellsServer && this.id && !this.#isEndedOnServer;
    if (mustEndOnServer)
      this.released = endSession(
        { ...this.settings, servers: this.isOnReadOnlyServer ? [] : this.#rotation.servers },
        this.sessionCredentials,
        connection,
      );
    this.#ending.abort(reason);
    if (!mustEndOnServer) connection?.close();
    this.#states.emit('ended');
  }

  #setState(state: SessionState): void {
    this.state = state;
    this.#states.emit(state);
  }
}
