import { hasCode } from '@/lib/model/errors';
import type { ClusterTrees } from '../cluster-connections';
import type { PathCipher } from '../secrets/path-cipher';
import { ChildChangeLog } from './child-change-log';
import { ChildListing } from './child-listing';
import { forEachName, LazySortedNames } from './lazy-sorted-names';

/** A shorter list is simply read again, which takes fewer requests. */
const LONG_LIST_BYTES = 16_000;
/** What a name takes on the wire, besides itself. */
const NAME_BYTES = 4;

/** Reads a node's children again and again, one call at a time. Of a long list it reads only what has changed. */
export class ChildListReader {
  #listing = new ChildListing('missing');
  #bytes = 0;
  #log: ChildChangeLog | undefined;
  #isClosed = false;

  constructor(
    private readonly connections: ClusterTrees,
    private readonly pathCipher: PathCipher,
    private readonly path: string,
  ) {}

  async read(): Promise<ChildListing> {
    // Whatever has failed, reading the whole list either works or says why not.
    const change = this.#canFollow() && (await this.#log?.takeChange().catch(() => undefined));
    if (change) {
      const [added, removed] = [await this.#encrypted(change.added), await this.#encrypted(change.removed)];
      this.#listing = await this.#listing.withChange({ added, removed });
    } else this.#listing = await this.#readWhole();
    // This also connects, in time for the first change.
    if (!this.#canFollow()) this.stopFollowing();
    return this.#listing;
  }

  /** The next read is of the whole list. */
  stopFollowing(): void {
    this.#log?.stop();
    this.#log = undefined;
  }

  close(): void {
    this.#isClosed = true;
    this.stopFollowing();
  }

  /** The first read only learns the size, so a list that does not change needs no recursive watch. */
  #canFollow(): boolean {
    if (this.#isClosed || this.#bytes < LONG_LIST_BYTES) return false;
    return this.connections.longListConnection?.().session.state === 'connected';
  }

  async #readWhole(): Promise<ChildListing> {
    const { connections, path } = this;
    this.stopFollowing();
    const follower = this.#canFollow() && connections.longListConnection?.();
    if (follower) this.#log = new ChildChangeLog(follower, path, this.#bytes);
    this.#bytes = 0;
    try {
      const names = this.#log ? await this.#log.start() : (await connections.treeConnection.getChildren(path)).children;
      this.#bytes = names.reduce((sum, name) => sum + NAME_BYTES + name.length, 0);
      return new ChildListing('listed', LazySortedNames.of(await this.#encrypted(names)));
    } catch (error) {
      this.stopFollowing();
      if (hasCode(error, 'NO_NODE')) return new ChildListing('missing');
      if (hasCode(error, 'NO_AUTH')) return new ChildListing('denied');
      throw error;
    }
  }

  async #encrypted(names: readonly string[]): Promise<string[]> {
    const encrypted: string[] = [];
    await forEachName(names, (name) => encrypted.push(this.pathCipher.encryptName(this.path, name)));
    return encrypted;
  }
}
