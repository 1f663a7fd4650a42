import { leaderOf } from '@/lib/admin/ensemble/quorum';
import { epochOf } from '@/lib/admin/zxid';
import type { ActivityEvent } from '@/lib/model/activity/entry';
import { type EnsembleView, hasQuorum } from '@/lib/model/ensemble/types';
import { type ChangeDetector, detectorWithMemory, type Observation } from './change-detector';

interface LastSeenQuorum {
  serves: boolean;
  /** The last leader that was known. */
  leader: string | null;
  /** The epoch in which it led. Version 0.1.0 did not store it. */
  epoch?: number;
  /** The addresses of the servers that do not answer. Absent while all do. */
  down?: string[];
}

const KEY = 'quorum';

export function ensembleChangeDetector(): ChangeDetector<EnsembleView, LastSeenQuorum> {
  return detectorWithMemory(({ state }, lastSeen) => [observeQuorum(state, lastSeen.get(KEY))]);
}

export function observeQuorum(
  { quorum, servers }: EnsembleView,
  was: LastSeenQuorum | undefined,
): Observation<LastSeenQuorum> {
  // Where no server answers, the fault may be the dashboard's own, and they may have a quorum all the same.
  if (quorum.state === 'unknown') return { key: KEY, seen: was, changes: [] };
  const down = servers.filter(({ state }) => state === 'down').map(({ address }) => address);
  const zxid = leaderOf(servers.filter((server) => server.state === 'serving'))?.zxid;
  const epoch = zxid ? epochOf(zxid) : was?.epoch;
  const is = {
    serves: hasQuorum(quorum),
    leader: quorum.leader ?? was?.leader ?? null,
    ...(epoch !== undefined && { epoch }),
    ...(down.length > 0 && { down }),
  };
  const events = was ? [...serverEvents(was, servers), ...quorumEvents(was, is, quorum.leader)] : [];
  return {
    key: KEY,
    seen: is,
    changes: events.map((event) => ({ kind: 'ensemble', path: '/', subject: '/', event })),
  };
}

function serverEvents({ down = [] }: LastSeenQuorum, servers: EnsembleView['servers']): ActivityEvent[] {
  return servers
    .filter(({ address, state }) => (state === 'down') !== down.includes(address))
    .map(({ address, state }) => ({ type: state === 'down' ? 'server.down' : 'server.up', address }));
}

function quorumEvents(was: LastSeenQuorum, is: LastSeenQuorum, leader: string | null): ActivityEvent[] {
  if (was.serves !== is.serves) return [is.serves ? { type: 'quorum.regained', leader } : { type: 'quorum.lost' }];
  // Within one epoch, another address is only another way to the same leader.
  return was.leader !== null && was.leader !== is.leader && was.epoch !== is.epoch
    ? [{ type: 'leader.changed', leader }]
    : [];
}
