/** What the files tell of a session. It runs in the worker. */
import { describeChange, matchingChanges } from '@/lib/admin/history/changes';
import { STAT } from '@/lib/admin/history/files/snapshot-file';
import { NodeRecord } from '@/lib/admin/history/index/node-record';
import { CHANGE, FLAG, type Segment } from '@/lib/admin/history/index/segment';
import type { History } from '@/lib/admin/history/types';
import { maySee, subtreesWithRole, type UserRights } from '@/lib/model/access';
import type { Change, LogPosition } from '@/lib/model/history';
import { isWithin } from '@/lib/model/paths';
import type { SessionLife } from '@/lib/model/sessions/past-session';
import { type HexId, hexOf } from '@/lib/model/znode';
import { VisibleHistory } from '../visible-history';
import type { IndexedHistory } from '../worker/indexed-history';

const MAX_OWNED = 100;

/** `path` is one that the session changed and the user may see, where their role is highest. */
export function describeSession(history: IndexedHistory, session: HexId, rights: UserRights) {
  const visible = new VisibleHistory(history, rights);
  const path = findChangedPath(visible, session, rights);
  const trace = path === undefined ? undefined : traceSession(history, session);
  if (!trace) return { life: undefined, path };
  const { ended, isOpen, began, timeout } = trace;
  const owned = ended ? deletedBy(visible, ended) : isOpen ? ownedNow(history, visible, session) : [];
  const life: SessionLife = {
    serverId: Number(BigInt(session) >> 56n),
    timeout,
    began: began && positionOf(began),
    ended: ended && { ...positionOf(ended), hasExpired: ended.cause === 'sessionExpired' },
    isOpen,
    owned: owned.slice(0, MAX_OWNED),
    omitted: Math.max(owned.length - MAX_OWNED, 0),
  };
  return { life, path };
}

/** Whether a session has begun after that zxid, and the end of the files, from which to go on. */
export function findSessionStart(history: History, after: HexId | undefined) {
  const since = after === undefined ? undefined : { zxid: hexOf(BigInt(after) + 1n) };
  const [start] = history.changes({ types: ['createSession'], since, newestFirst: true });
  return { hasStarted: start !== undefined, end: history.coverage().changes.at(-1)?.to.zxid };
}

function findChangedPath(visible: VisibleHistory, session: HexId, rights: UserRights): string | undefined {
  if (visible.seesEverything) return '/';
  const subtrees = [...subtreesWithRole(rights, 'admin'), ...subtreesWithRole(rights, 'viewer')];
  for (const path of new Set(subtrees)) {
    if (path === '/') break;
    const [change] = visible.changes({ session, path, recursive: true });
    if (change) return path;
  }
  return maySee(rights, '/') ? '/' : undefined;
}

/** Undefined if the files do not have it. A local session has changes, but neither a start nor an end. */
function traceSession({ segments, chroot }: History, session: HexId) {
  let [isKnown, isOpen] = [false, false];
  let [began, ended]: (Change | undefined)[] = [];
  let timeout: number | undefined;
  for (const segment of segments) {
    const listed = segment.snapshot?.sessions.get(BigInt(session));
    timeout = listed ?? timeout;
    isOpen = listed !== undefined;
    isKnown ||= isOpen || segment.findSession(session) >= 0;
    for (const row of matchingChanges(segment, chroot, { session, types: ['createSession', 'closeSession'] })) {
      const change = describeChange(segment, chroot, row);
      isOpen = change.type === 'createSession';
      if (isOpen) [began, timeout] = [change, segment.changes.get(row, CHANGE.value)];
      else ended ??= change;
    }
  }
  return isKnown ? { began, ended, timeout, isOpen: isOpen && !ended } : undefined;
}

function deletedBy(visible: VisibleHistory, { zxid }: Change): string[] {
  return [...visible.changes({ since: { zxid }, until: { zxid } })].flatMap(({ path }) => path ?? []);
}

function ownedNow({ segments, chroot }: History, visible: VisibleHistory, session: HexId): string[] {
  const segment = segments.at(-1) as Segment;
  const [id, record] = [BigInt(session), new NodeRecord(segment)];
  const zxid = hexOf(segment.lastZxid);
  const owned: string[] = [];
  for (const node of candidatesFor(segment, chroot, session)) {
    if (!record.load(node, segment.changes.length) || record.stat.getBigUint64(STAT.owner) !== id) continue;
    const path = segment.pathOf(node);
    if (isWithin(path, chroot || '/')) owned.push(path.slice(chroot.length) || '/');
  }
  return owned.filter((path) => visible.mayList({ path, zxid }));
}

/** A session that is older than the snapshot may own any node in it. */
function candidatesFor(segment: Segment, chroot: string, session: HexId): Iterable<number> {
  if (segment.snapshot?.sessions.has(BigInt(session))) return Array(segment.nodes.length).keys();
  const nodes = new Set<number>();
  for (const row of matchingChanges(segment, chroot, { session, types: ['create'] })) {
    if (segment.hasFlag(row, FLAG.ephemeral)) nodes.add(segment.changes.get(row, CHANGE.node));
  }
  return nodes;
}

const positionOf = ({ zxid, time }: LogPosition): LogPosition => ({ zxid, time });
