import { isDeepStrictEqual } from 'node:util';
import type { Logger } from 'pino';
import { ClusterConnections, type ClusterSettings } from './cluster-connections';
import { isLive, type RecordsContext } from './cluster-context';
import { InFlightRequests } from './in-flight-requests';
import type { SecretSettings } from './secrets/secret-masker';

/** What it takes to open one cluster. */
export interface ClusterOpening {
  settings: ClusterSettings;
  secrets: SecretSettings;
  generation: number;
  /** The set closes them. Undefined for a cluster without servers. */
  connections: ClusterConnections | undefined;
  /** The last one registered is called first. */
  onClose(cleanUp: () => unknown): void;
}

interface Member extends Omit<ClusterOpening, 'generation' | 'onClose'> {
  cleanUps: (() => unknown)[];
  closed?: Promise<void>;
}

type OpenMember = Member & { context: RecordsContext };

/** The clusters that the settings list at present. */
export class ClusterSet {
  /** It is changed in place, since the gate and every context hold it. */
  readonly contexts: RecordsContext[] = [];
  #listed: OpenMember[] = [];
  /** With those that are still opening, and those that are no longer listed but have writes to finish. */
  readonly #unclosed = new Set<Member>();
  readonly #closings = new InFlightRequests();
  #generation = 0;

  constructor(
    private readonly open: (opening: ClusterOpening) => Promise<RecordsContext>,
    /** Resolves when the calls that are running now have ended. */
    private readonly callsFinished: () => Promise<void>,
    private readonly log: Logger,
  ) {}

  find(name: string | undefined): ClusterSettings | undefined {
    // A job may end after its cluster has left the list.
    return [...this.#listed, ...this.#unclosed].find(({ settings }) => settings.name === name)?.settings;
  }

  /** Replaces the list in one step, or throws and changes nothing. Calls must not overlap. */
  async update(all: readonly ClusterSettings[], secrets: SecretSettings): Promise<void> {
    const next: OpenMember[] = [];
    try {
      for (const settings of all) next.push(await this.#keepOrOpen(settings, secrets));
    } catch (error) {
      await Promise.all(next.filter((member) => !this.#listed.includes(member)).map((member) => this.#close(member)));
      throw error;
    }
    const replaced = this.#listed.filter((member) => !next.includes(member));
    this.#listed = next;
    this.contexts.splice(0, this.contexts.length, ...next.map(({ context }) => context));
    for (const member of replaced) void this.#closeAfterWrites(member);
  }

  async close(): Promise<void> {
    for (const member of this.#unclosed) void this.#close(member);
    await this.#closings.finished();
  }

  async #keepOrOpen(settings: ClusterSettings, secrets: SecretSettings): Promise<OpenMember> {
    const same = this.#listed.find((member) => isSameCluster(member.settings, settings));
    if (same && isDeepStrictEqual(same.secrets, secrets)) return same;
    // Masked text is cached in many places, so new masking needs a new context. The sessions can stay.
    const connections =
      same?.connections ?? (settings.hosts === '' ? undefined : new ClusterConnections(settings, this.log));
    const member: Member = { settings, secrets, connections, cleanUps: [] };
    this.#unclosed.add(member);
    try {
      const onClose = (cleanUp: () => unknown) => void member.cleanUps.unshift(cleanUp);
      const context = await this.open({ settings, secrets, connections, generation: ++this.#generation, onClose });
      return Object.assign(member, { context });
    } catch (error) {
      await this.#close(member);
      throw error;
    }
  }

  async #closeAfterWrites(member: OpenMember): Promise<void> {
    // In this order, since a call may start a job.
    await this.callsFinished();
    if (isLive(member.context)) await member.context.bulk.jobs.finished();
    await this.#close(member);
  }

  async #close(member: Member): Promise<void> {
    member.closed ??= this.#runAll([
      ...member.cleanUps,
      () => {
        this.#unclosed.delete(member);
        const isShared = [...this.#unclosed].some(({ connections }) => connections === member.connections);
        return isShared || member.connections?.close();
      },
    ]);
    await this.#closings.track(member.closed);
  }

  async #runAll(cleanUps: readonly (() => unknown)[]): Promise<void> {
    for (const cleanUp of cleanUps) {
      try {
        await cleanUp();
      } catch (err) {
        this.log.error({ err }, 'a cluster did not close cleanly');
      }
    }
  }
}

export function isSameCluster(one: ClusterSettings, other: ClusterSettings): boolean {
  const comparable = (settings: ClusterSettings) => ({
    ...settings,
    // It matters only at opening, and depends on the other clusters.
    formerId: undefined,
    // A message type caches its decoder once it has been used, so only its definition can be compared.
    protobuf: settings.protobuf?.map(({ path, type }) => JSON.stringify([path, type.fullName, type.root])),
  });
  return isDeepStrictEqual(comparable(one), comparable(other));
}
