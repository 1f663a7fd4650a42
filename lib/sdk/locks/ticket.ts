import { randomUUID } from 'node:crypto';
import { type ContenderName, queueOf } from '../../model/locks';
import { compareIds, type HexId } from '../../model/node';
import { joinPath, nameOf } from '../../model/paths';
import { hasCode, ignore } from '../../model/problems';
import { isLinkFailure, retrying, type Session } from '../../zk';
import { Heartbeat } from '../lease/heartbeat';
import { encodeIdentity } from '../lease/identity';
import { readNodes } from '../lease/read-nodes';
import { waitFor } from '../lease/waiting';
import { compatibleQueue, DIALECTS } from './dialects';
import type { Directory } from './directory';
import { userExit } from './user-exit';

/** ZooKeeper withholds the events of a node that we may not read, so such a predecessor is polled. */
const POLL_MS = 500;

type Listing = Awaited<ReturnType<Session['getChildren']>>;

export interface TicketNode {
  path: string;
  czxid: HexId;
}

/** One place in a lock's queue, on one session. */
export class Ticket {
  readonly #session: Session;
  readonly #directory: Directory;
  readonly #prefix: string;
  /** Unique, which tells this ticket's node from others of the same session where the names cannot. */
  readonly #data: Buffer;
  #node: TicketNode | undefined;
  /** Whether a create was sent and not answered. */
  #inDoubt = false;

  constructor(session: Session, directory: Directory, label: string | undefined) {
    this.#session = session;
    this.#directory = directory;
    this.#prefix = DIALECTS[directory.dialect].prefix();
    this.#data = encodeIdentity(label, { id: randomUUID() });
  }

  /** Joins the queue and waits to be first. Gives undefined if the node or its directory has been deleted. */
  async waitForTurn(signal: AbortSignal): Promise<TicketNode | undefined> {
    for (;;) {
      const listing = await retrying(this.#session, () => this.#joinAndList());
      if (!listing) return undefined;
      const { path, dialect } = this.#directory;
      const { ahead } = this.#neighbours(compatibleQueue(path, dialect, listing.children));
      if (!ahead) return this.#node;
      await this.#departureOf(ahead, signal);
    }
  }

  /** Removes the node, if there is one. Keeps trying while the session lives, since the node blocks the queue. */
  async remove(): Promise<void> {
    const session = this.#session;
    await this.#untilSessionEnds(async () => {
      if (this.#inDoubt) await this.#findNode();
      if (!this.#node) return;
      const { path, czxid } = this.#node;
      if (DIALECTS[this.#directory.dialect].plainNames) {
        // Numbers start again in a directory that was deleted and created again, so the name may be someone else's.
        if ((await session.exists(path))?.czxid !== czxid) return;
      }
      await session.delete(path).catch(ignore('NO_NODE'));
    });
  }

  /**
   * Leaves the queue. A node that keeps a Java `user` waiter from the holder stays, unattended, until its turn comes.
   */
  async withdraw(): Promise<void> {
    const ahead = await this.#leaveUnlessRelied();
    if (!ahead) return;
    // Nobody is left to tell of a failure, and the node goes with the session at the latest.
    this.#departureOf(ahead, new AbortController().signal)
      .then(
        () => this.withdraw(),
        () => this.remove(),
      )
      .catch(() => {});
  }

  /** If the node has to stay, gives the one that it waits for. */
  async #leaveUnlessRelied(): Promise<string | undefined> {
    const session = this.#session;
    const attempt = async (): Promise<string | undefined> => {
      if (this.#inDoubt) await this.#findNode();
      const listing = this.#node && (await this.#list());
      const { ahead, behind } = this.#neighbours(queueOf(listing?.children ?? []));
      if (!this.#node || !listing || !ahead) return undefined;
      try {
        const exit = await userExit(session, { path: this.#node.path, behind, directory: listing.stat });
        if (!exit) return ahead;
        await session.multi(exit);
        return undefined;
      } catch (error) {
        if (isLinkFailure(error)) throw error;
        // The queue has changed, or else there is no safe way out but to wait.
        const isChanged =
          hasCode(error, 'NO_NODE', 'NODE_EXISTS') && (await this.#list())?.stat.cversion !== listing.stat.cversion;
        return isChanged ? attempt() : ahead;
      }
    };
    const isUser = this.#directory.dialect === 'user';
    const ahead = isUser ? await this.#untilSessionEnds(attempt).catch(ignore('NO_AUTH')) : undefined;
    if (!ahead) await this.remove();
    return ahead;
  }

  #untilSessionEnds<Result>(attempt: () => Promise<Result>): Promise<Result | undefined> {
    return retrying(this.#session, attempt).catch((error: unknown) => {
      if (this.#session.state !== 'ended') throw error;
      return undefined;
    });
  }

  async #joinAndList(): Promise<Listing | undefined> {
    if (this.#inDoubt) await this.#findNode();
    if (this.#node) return this.#list();
    // Calls are answered in order, so the two share one round trip.
    const [created, listed] = await Promise.allSettled([this.#create(), this.#list()]);
    if (created.status === 'rejected') return ignore('NO_NODE')(created.reason);
    if (listed.status === 'rejected') throw listed.reason;
    return listed.value;
  }

  async #create(): Promise<void> {
    const { path, acl } = this.#directory;
    this.#inDoubt = true;
    await Heartbeat.of(this.#session).count(() =>
      this.#session.create(joinPath(path, this.#prefix), this.#data, { mode: 'ephemeral', sequential: true, acl }).then(
        (created) => {
          this.#node = { path: created.path, czxid: created.stat.czxid };
          this.#inDoubt = false;
        },
        (error: unknown) => {
          this.#inDoubt = isLinkFailure(error);
          throw error;
        },
      ),
    );
  }

  /** The directory's children, if our node is still among them. */
  async #list(): Promise<Listing | undefined> {
    const listing = await this.#session.getChildren(this.#directory.path).catch(ignore('NO_NODE'));
    const node = this.#node;
    if (!listing || !node) return undefined;
    const isSameDirectory = compareIds(listing.stat.czxid, node.czxid) < 0;
    return isSameDirectory && listing.children.includes(nameOf(node.path)) ? listing : undefined;
  }

  async #findNode(): Promise<void> {
    const session = this.#session;
    const directory = this.#directory.path;
    // The create may have gone through a server that is ahead of this one.
    await session.sync();
    const listing = await session.getChildren(directory).catch(ignore('NO_NODE'));
    const paths = (listing?.children ?? [])
      .filter((name) => name.startsWith(this.#prefix))
      .map((name) => joinPath(directory, name));
    for (const [path, node] of await readNodes(session, paths)) {
      if (node && node.stat.ephemeralOwner === session.id && node.data?.equals(this.#data)) {
        this.#node = { path, czxid: node.stat.czxid };
      }
    }
    this.#inDoubt = false;
  }

  #neighbours(queue: readonly ContenderName[]): { ahead: string | undefined; behind: string | undefined } {
    const paths = queue.map(({ name }) => joinPath(this.#directory.path, name));
    const place = paths.indexOf(this.#node?.path ?? '');
    return { ahead: paths[place - 1], behind: paths[place + 1] };
  }

  /** Resolves when the queue is worth listing again. */
  #departureOf(path: string, signal: AbortSignal): Promise<void> {
    return waitFor<void>(this.#session, signal, (resolve, reject) =>
      this.#session.watchOnce(path, (error) => {
        if (hasCode(error, 'NO_AUTH')) setTimeout(resolve, POLL_MS).unref();
        else if (!error || hasCode(error, 'NO_NODE') || isLinkFailure(error)) resolve();
        else reject(error);
      }),
    );
  }
}
