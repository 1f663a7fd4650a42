import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { locateSessions } from '@/lib/admin/ensemble';
import { combineStops, diffLists, follow, Pacer, type Stop } from '@/lib/live';
import { FULL_ACCESS } from '@/lib/model/access';
import { slotFolderOf } from '@/lib/model/slots';
import type { SeenSession } from '@/server/store/session-names';
import type { ClusterConnections } from '../../cluster-connections';
import type { Holding, SessionWithHoldings } from '../../sessions/holdings-index';
import { namesOfSession } from '../../sessions/session-list';
import type { SessionSources } from '../../sessions/session-sources';

/** The files may lag behind the cluster, as an archive does, so the servers are also asked this often. */
const POLL_MS = 60_000;
/** After asking, it rests for at least this long, and for this many times as long as the answers took. */
const REST = { minMs: 2000, factor: 20 };
/** Everything is stored again this often, so that a session that lasts is not displaced by those that come and go. */
const RENEWAL_MS = 86_400_000;
const MAX_REMEMBERED = 300_000;
const MAX_NAME_LENGTH = 200;

export interface SessionRecorderOptions {
  connections: ClusterConnections;
  sessions: SessionSources;
  /** Calls back when the files show that a session has begun. */
  onSessionStart(listener: () => void): Stop;
  /** Returns false if there is no room for it now. */
  save(key: string, seen: SeenSession): boolean;
  log: Logger;
}

/**
 * Notes each session's address and names while it lives, since nobody can ask afterwards. The names come from what the
 * monitor follows anyway. The addresses take a `cons` on every server, so they are asked for when a session has begun.
 */
export class SessionRecorder {
  readonly #saved = new Map<string, string>();
  readonly #stop: Stop;
  #renewedAt = performance.now();
  #owners: readonly SessionWithHoldings[] = [];

  constructor(private readonly options: SessionRecorderOptions) {
    const { sessions, onSessionStart, log } = options;
    const owners = sessions.owners({ grants: FULL_ACCESS, readOnly: true }, true);
    function watchStarts(invalidate: () => void): Stop {
      invalidate();
      const timer = setInterval(invalidate, POLL_MS);
      return combineStops([onSessionStart(invalidate), () => clearInterval(timer)]);
    }
    // The screens report why an area or a server cannot be read.
    const handlers = { onState: () => {}, onError: (err: unknown) => log.debug({ err }, 'sessions cannot be named') };
    this.#stop = combineStops([
      follow({ watch: owners.watch, read: async () => this.#noteNames(await owners.read()) }, handlers),
      follow({ watch: watchStarts, read: () => this.#noteAddresses() }, handlers),
    ]);
  }

  stop(): void {
    this.#stop();
  }

  async #noteNames(owners: readonly SessionWithHoldings[]): Promise<void> {
    const { added } = diffLists(this.#owners, owners);
    this.#owners = owners;
    await new Pacer().each(added, (session) => this.#noteName(session));
  }

  #noteName(session: SessionWithHoldings): void {
    const named = session.holdings.find(({ clientName }) => clientName);
    const client = named?.clientName
      ? { name: named.clientName.slice(0, MAX_NAME_LENGTH), path: rolePathOf(named) }
      : undefined;
    const { process } = namesOfSession(session);
    // As a member shuts down, its other nodes may outlast the one that names it.
    const isNameLost = !session.holdings.some(({ isMember }) => isMember) && this.#saved.has(`process ${session.id}`);
    if (client) this.#note('client', { id: session.id, client });
    if (process && !isNameLost) this.#note('process', { id: session.id, process });
  }

  async #noteAddresses(): Promise<void> {
    const { connections } = this.options;
    const startedAt = performance.now();
    if (startedAt - this.#renewedAt > RENEWAL_MS || this.#saved.size > MAX_REMEMBERED) {
      this.#renewedAt = startedAt;
      this.#saved.clear();
      await new Pacer().each(this.#owners, (session) => this.#noteName(session));
    }
    for (const id of connections.sessionIds) this.#note('own', { id, isOwn: true });
    const { locations } = await locateSessions(connections.servers);
    await new Pacer().each(Object.entries(locations), ([id, { address, server }]) =>
      this.#note('location', { id, location: { address, server } }),
    );
    const restMs = Math.min(Math.max((performance.now() - startedAt) * REST.factor, REST.minMs), POLL_MS);
    await sleep(restMs, undefined, { ref: false });
  }

  #note(part: string, seen: SeenSession): void {
    const [key, content] = [`${part} ${seen.id}`, JSON.stringify(seen)];
    if (this.#saved.get(key) !== content && this.options.save(key, seen)) this.#saved.set(key, content);
  }
}

/** The path on which a user needs a role to see the holding. */
function rolePathOf({ kind, listedUnder, path }: Holding): string {
  return kind === 'slot' || kind === 'standby' ? slotFolderOf(listedUnder) : (path ?? '/');
}
