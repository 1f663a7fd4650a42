/** The History screen's filters. Each is kept in the query parameter of its name. */
import { useSearchParams } from 'next/navigation';
import { useConnections } from '@/components/live';
import { parseFilterEndTime, parseFilterTime, SECOND_MS } from '@/components/ui/log-filter-times';
import { normalizeTypedPath, pathError } from '@/components/ui/path-input';
import { setUrlState } from '@/components/ui/use-url-state';
import { accessError, pathsToAuthorizeListing, type UserRights } from '@/lib/model/access';
import type { ErrorInfo } from '@/lib/model/errors';
import { CHANGE_TYPES, type ChangeType, type Instant, NODE_CHANGE_TYPES } from '@/lib/model/history';
import { hexIdSchema } from '@/lib/model/input-schemas';

export const CHANGE_KINDS = [...NODE_CHANGE_TYPES, 'sessions'] as const;

export function useHistoryFilter() {
  const parameters = useSearchParams();
  const rights = useConnections().cluster?.rights;
  const text = (name: string) => parameters.get(name) || undefined;
  const typedPath = text('path');
  const path = typedPath === undefined ? undefined : normalizeTypedPath(typedPath);
  const session = text('session')?.trim().toLowerCase() || undefined;
  const kind = CHANGE_KINDS.find((name) => name === text('kind'));
  return {
    path,
    session,
    kind,
    types: typesOf(kind, session !== undefined),
    // A period includes the writes at its first millisecond, so it starts from the instant before.
    from: instantOf(text('from'), (parseFilterTime(text('from')) ?? Number.NaN) - 1),
    to: instantOf(text('to'), parseFilterEndTime(text('to'), SECOND_MS) ?? Number.NaN),
    pathError: path === undefined ? undefined : (pathError(path) ?? (rights && refusalOf(rights, path))),
    isBadSession: session !== undefined && !isHexId(session),
  };
}

/** Asking the server would put a refusal in the audit log for each letter that is typed. */
function refusalOf(rights: UserRights, path: string): ErrorInfo | undefined {
  return accessError(rights, { role: 'viewer', writes: false, paths: pathsToAuthorizeListing(rights, path) });
}

/** Short-lived clients would crowd out the writes, so starts and ends of sessions are listed only when asked for. */
function typesOf(kind: (typeof CHANGE_KINDS)[number] | undefined, hasSession: boolean): ChangeType[] {
  if (kind === undefined) return [...(hasSession ? CHANGE_TYPES : NODE_CHANGE_TYPES)];
  return kind === 'sessions' ? ['createSession', 'closeSession'] : [kind];
}

export function isHexId(text: string | undefined): text is string {
  return hexIdSchema.safeParse(text).success;
}

function instantOf(text: string | undefined, time: number): Instant | undefined {
  if (isHexId(text)) return { zxid: text };
  return Number.isNaN(time) ? undefined : { time: Math.max(0, time) };
}

/** From the start of one second to the start of a later one. */
export function setPeriod(start: number, end: number): void {
  setUrlState({ from: new Date(start).toJSON(), to: new Date(end - SECOND_MS).toJSON() });
}
