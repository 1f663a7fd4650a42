import { isDigestHidden } from '@/lib/model/acl';
import type { PinnedVersionType, UnrestorableReason } from '@/lib/model/activity/pin-history';
import { nextSequence } from '@/lib/model/sequence-counter';
import type { NewVersion, StoredVersion } from '@/server/store/pin-versions/version-row';
import type { VersionBatch } from '@/server/store/pin-versions/writer';
import { findGonePaths } from '../detectors/pinned-subtrees';
import { type CollectedContent, type CollectedNodes, omissionOf } from './node-collector';
import type { WriteAccounts } from './write-accounts';

type CurrentVersion = Pick<StoredVersion, 'type' | 'reading' | 'seenAt' | 'stat' | 'counter'> & {
  keptBytes: number;
  isRestorable: boolean;
};

/** What one reading adds to the store. */
export type FoundVersions = VersionBatch & { lastReading: number };

/** A reading while it is being compared. */
interface Comparison extends CollectedNodes, Pick<VersionBatch, 'versions' | 'counters'> {
  reading: number;
  unseenSince: number | undefined;
}

const NO_CONTENT = { skipped: 0, user: null, omitted: null, stat: null, counter: null, acl: null, data: null };

/** Compares the nodes that were read with their newest versions, of which it remembers all but the data. */
export class VersionFinder {
  readonly #current = new Map<string, CurrentVersion>();
  #keptBytes = 0;
  #hasCompared = false;
  #isSettled = false;

  private constructor(
    private readonly root: string,
    private readonly accounts: WriteAccounts,
    private lastReading: number,
  ) {}

  /** If the last recorder stopped within a reading, the next one completes it. */
  static async resume(
    root: string,
    accounts: WriteAccounts,
    lastReading: number,
    stored: AsyncIterable<StoredVersion>,
  ): Promise<VersionFinder> {
    const finder = new VersionFinder(root, accounts, lastReading);
    for await (const version of stored) finder.#remember(version);
    return finder;
  }

  /** Undefined if there is nothing to store. The first nodes that it is given must be the whole subtree. */
  find(collected: CollectedNodes, unseenSince: number | undefined): FoundVersions | undefined {
    const reading = this.lastReading + 1;
    const comparison: Comparison = { ...collected, reading, unseenSince, versions: [], counters: [] };
    // First, so that their values make room for the new ones.
    this.#findGone(comparison);
    for (const [path, { content }] of collected.nodes) {
      if (content === 'denied') this.#hide(comparison, path);
      else if (content) this.#compare(comparison, path, content);
    }

    const { versions, counters, changing } = comparison;
    const isNewReading = versions.length > 0 || !this.#hasCompared;
    const settles = versions.length === 0 && changing === null && !this.#isSettled;
    if (!isNewReading && !settles && counters.length === 0) return undefined;
    this.#hasCompared = true;
    if (isNewReading || settles) this.#isSettled = changing === null;
    if (isNewReading) this.lastReading = reading;
    return { versions, counters, settled: settles ? [this.lastReading] : [], lastReading: this.lastReading };
  }

  #findGone(comparison: Comparison): void {
    const contents = new Map([...comparison.nodes].map(([path, { content }]) => [path, content]));
    const wasHidden = (path: string) => this.#current.get(path)?.type === 'hidden';
    const isDenied = (path: string) => (contents.has(path) ? contents.get(path) === 'denied' : wasHidden(path));
    const readWhole = this.#hasCompared ? [...contents.keys()].filter(wasHidden) : [this.root];
    for (const { path, isBelowDenied } of findGonePaths(contents, readWhole, this.#current, isDenied)) {
      const isKnown = this.#current.has(path);
      if (isBelowDenied && isKnown) this.#hide(comparison, path);
      if (isBelowDenied) continue;
      if (!isKnown) this.#add(comparison, path, 'create', { omitted: 'missed' });
      this.#delete(comparison, path);
    }
  }

  #compare(comparison: Comparison, path: string, read: CollectedContent): void {
    const { stat } = read;
    const czxid = this.#current.get(path)?.stat?.czxid;
    if (czxid && czxid !== stat.czxid) this.#delete(comparison, path);
    const was = this.#current.get(path);
    const omitted = omissionOf(stat, this.#keptBytes - (was?.keptBytes ?? 0));
    const content = { ...read, ...(omitted && { omitted, data: null }), counter: nextSequence(stat) };
    const writes = (stat.version - (was?.stat?.version ?? 0)) >>> 0;
    this.accounts.settleWrites(path, writes);

    const type = changeType(was, content);
    if (type === undefined) {
      if (!was || was.counter === content.counter) return;
      was.counter = content.counter;
      comparison.counters.push([path, was.reading, content.counter]);
    } else if (type === 'found' || comparison.reading === 1) {
      // What exists at the first reading is not a change.
      this.#add(comparison, path, 'found', { ...content, unseenSince: null });
    } else if (type === 'setAcl') {
      const user = this.accounts.takeUser(type, path, was?.stat ?? null);
      const skipped = Math.max(0, stat.aversion - (was?.stat?.aversion ?? 0) - 1);
      this.#add(comparison, path, type, { ...content, skipped, user: skipped === 0 ? user : null });
    } else {
      const skipped = type === 'create' ? writes : Math.max(0, writes - 1);
      const user = this.accounts.userOf(type === 'create' ? stat.czxid : stat.mzxid);
      this.#add(comparison, path, type, { ...content, skipped, user });
    }
  }

  #delete(comparison: Comparison, path: string): void {
    const stat = this.#current.get(path)?.stat ?? null;
    const [skipped, user] = [this.accounts.takeUnreadWrites(path), this.accounts.takeUser('delete', path, stat)];
    this.#add(comparison, path, 'delete', { stat, skipped, user });
  }

  #hide(comparison: Comparison, path: string): void {
    const was = this.#current.get(path);
    if (was?.type !== 'hidden') this.#add(comparison, path, 'hidden', { omitted: 'hidden', stat: was?.stat ?? null });
  }

  #add(comparison: Comparison, path: string, type: PinnedVersionType, fields: Partial<NewVersion>): void {
    const { reading, changing } = comparison;
    const was = this.#current.get(path);
    // No watch reports what happens to a hidden node.
    const unseenSince = was?.type === 'hidden' ? was.seenAt : (comparison.unseenSince ?? null);
    const seenAt = comparison.nodes.get(path)?.seenAt ?? Date.now();
    const version = { ...NO_CONTENT, path, type, reading, changing, seenAt, unseenSince, ...fields };
    comparison.versions.push(version);
    this.#remember(version);
  }

  #remember(version: NewVersion | StoredVersion): void {
    const { path, type, reading, seenAt, stat, counter, omitted } = version;
    this.#keptBytes -= this.#current.get(path)?.keptBytes ?? 0;
    if (type === 'delete') return void this.#current.delete(path);
    const keptBytes = omitted ? 0 : (stat?.dataLength ?? 0);
    this.#keptBytes += keptBytes;
    this.#current.set(path, { type, reading, seenAt, stat, counter, keptBytes, isRestorable: isRestorable(version) });
  }
}

type KeptParts = Pick<StoredVersion, 'omitted' | 'acl'>;

export function whyUnrestorable({ omitted, acl }: KeptParts): UnrestorableReason | undefined {
  if (omitted) return omitted === 'hidden' ? 'denied' : 'dataNotKept';
  if (acl === null) return 'aclNotRead';
  return acl.some(isDigestHidden) ? 'digestHidden' : undefined;
}

export function isRestorable(version: KeptParts): boolean {
  return whyUnrestorable(version) === undefined;
}

/** Undefined if only its children have changed. */
function changeType(was: CurrentVersion | undefined, content: CollectedContent): PinnedVersionType | undefined {
  if (!was) return 'create';
  if (!was.stat) return 'found';
  if (was.stat.mzxid !== content.stat.mzxid) return 'setData';
  if (was.stat.aversion !== content.stat.aversion) return 'setAcl';
  return was.type === 'hidden' || (!was.isRestorable && isRestorable(content)) ? 'found' : undefined;
}
