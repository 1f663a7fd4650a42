import { setTimeout as sleep } from 'node:timers/promises';
import { type AuditedSession, ServerAuditLog } from '@/lib/admin/history/server-audit-log';
import { combineStops, Listeners, type Stop } from '@/lib/live';
import { describeError, type ErrorInfo, ignore } from '@/lib/model/errors';
import type { HexId } from '@/lib/model/znode';
import {
  SESSION_NAME_LIMITS,
  type SeenSession,
  type SessionNameStore,
  type WriteRun,
} from '@/server/store/session-names';
import { WriteBehindQueue } from '@/server/store/write-behind-queue';
import type { ClusterSettings } from '../../cluster-connections';
import { SessionRecorder, type SessionRecorderOptions } from './session-recorder';

const BATCH_DELAY_MS = { sessions: 1000, runs: 100 };
const AUDIT_LOG_POLL_MS = 10_000;
/** An answer does not wait for the first read of a large audit log. */
const AUDIT_LOG_WAIT_MS = 1000;

export interface KnownSession {
  seen: SeenSession | undefined;
  audited: AuditedSession | undefined;
}

export interface SessionNamesOptions extends Pick<SessionRecorderOptions, 'log' | 'onSessionStart'> {
  settings: ClusterSettings;
  store: SessionNameStore;
  /** Without servers, nothing new is recorded. */
  live?: Pick<SessionRecorderOptions, 'connections' | 'sessions'>;
}

/** Collects all that can name a session of the past, whether or not a page is open. It knows no roles. */
export class SessionNames {
  /** Fires when something has been learnt. */
  readonly changed = new Listeners<[]>();
  readonly #sessions: WriteBehindQueue<SeenSession>;
  readonly #runs: WriteBehindQueue<WriteRun>;
  readonly #auditLog: ServerAuditLog;
  readonly #stop: Stop;
  #loggedFailures = '[]';

  constructor(private readonly options: SessionNamesOptions) {
    const { settings, store, live, log } = options;
    const { id: cluster, auditLog = [] } = settings;
    const onFailure = (err: unknown) =>
      log.error({ err }, 'the names of sessions cannot be stored, and wait in memory');
    const announce = () => this.changed.emit();
    this.#sessions = new WriteBehindQueue((seen) => store.addSessions(cluster, seen).then(announce), onFailure);
    this.#runs = new WriteBehindQueue((runs) => store.addRuns(runs).then(announce), onFailure);
    this.#auditLog = new ServerAuditLog(auditLog);

    const recorder =
      live && new SessionRecorder({ ...options, ...live, save: (key, seen) => this.#saveSession(key, seen) });
    const timer = setInterval(() => this.#readAuditLog(), AUDIT_LOG_POLL_MS);
    void this.#readAuditLog();
    this.#stop = combineStops([
      live?.connections.ownWrites.onRun((run) => this.#saveRun(run)) ?? (() => {}),
      () => recorder?.stop(),
      () => clearInterval(timer),
    ]);
  }

  get notes(): ErrorInfo[] {
    return this.#auditLog.failures;
  }

  /** If the store fails, the changes are still worth showing, without these names. */
  async find(ids: readonly HexId[]): Promise<Map<HexId, KnownSession>> {
    const { store, settings } = this.options;
    await Promise.all([
      this.#sessions.flush(),
      Promise.race([this.#readAuditLog(), sleep(AUDIT_LOG_WAIT_MS, undefined, { ref: false })]),
    ]);
    const seen = await store.findSessions(settings.id, ids).catch(ignoreStoreFailure);
    return new Map(ids.map((id) => [id, { seen: seen?.get(id), audited: this.#auditLog.find(id) }]));
  }

  async findRequesters(writes: readonly { session: HexId; zxid: HexId }[]) {
    await this.#runs.flush();
    return (await this.options.store.findRequesters(writes).catch(ignoreStoreFailure)) ?? [];
  }

  async close(): Promise<void> {
    this.#stop();
    this.#auditLog.close();
    await Promise.all([this.#sessions.close(), this.#runs.close()]);
  }

  #saveSession(key: string, seen: SeenSession): boolean {
    const hasRoom = this.#sessions.size < SESSION_NAME_LIMITS.sessions;
    if (hasRoom) this.#sessions.add(key, seen, BATCH_DELAY_MS.sessions);
    return hasRoom;
  }

  #saveRun(run: WriteRun): void {
    if (this.#runs.size < SESSION_NAME_LIMITS.writeRuns)
      this.#runs.add(`${run.session} ${run.from}`, run, BATCH_DELAY_MS.runs);
    // A job may have a session of its own, which is too short-lived for the recorder.
    if (run.from === run.to) this.#saveSession(`own ${run.session}`, { id: run.session, isOwn: true });
  }

  async #readAuditLog(): Promise<void> {
    await this.#auditLog.refresh();
    const { failures } = this.#auditLog;
    if (JSON.stringify(failures) === this.#loggedFailures) return;
    this.#loggedFailures = JSON.stringify(failures);
    for (const failure of failures) this.options.log.error(describeError(failure));
    this.changed.emit();
  }
}

const ignoreStoreFailure = ignore('STORE_FAILING', 'STORE_LOCKED', 'STORE_FULL', 'STORE_DAMAGED', 'STORE_UNAVAILABLE');
