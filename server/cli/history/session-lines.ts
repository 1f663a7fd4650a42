/** Who a session was, as far as a server's files tell. */
import type { History } from '@/lib/admin/history/types';
import type { Change } from '@/lib/model/history';
import type { HexId } from '@/lib/model/znode';

export function describeSessions(history: History, ids: Iterable<HexId>): string[] {
  return [...ids].map((session) => {
    const events = [...history.changes({ session, types: ['createSession', 'closeSession'] })];
    const start = events.find(({ type }) => type === 'createSession');
    const end = events.find(({ type }) => type === 'closeSession');
    // The top byte of the id is the `myid` of the server that opened it.
    const opened = `Session ${session} was opened on server ${BigInt(session) >> 56n}`;
    return `${opened}${start ? ` at ${timeOf(start)}` : ''}, and ${describeEnd(end)}.`;
  });
}

function describeEnd(end: Change | undefined): string {
  if (!end) return 'the files do not show its end';
  return `${end.cause === 'sessionExpired' ? 'expired' : 'was closed'} at ${timeOf(end)}`;
}

const timeOf = ({ time }: Change) => new Date(time).toISOString();
