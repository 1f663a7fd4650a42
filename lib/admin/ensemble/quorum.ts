/** Works out an ensemble's quorum, leader and lag from what its servers report. */
import type { QuorumStatus, ServerMetrics, ServerView } from '../../model/ensemble/types';
import { majorityOf } from '../../model/ensemble/types';
import type { HexId } from '../../model/znode';
import { counterOf, epochOf } from '../zxid';

/**
 * A leader, follower or observer serves only while there is a quorum, so any one of them proves it. Its loss is proved
 * only if the members whose state is unknown are too few to have one among themselves.
 */
export function quorumOf(servers: readonly ServerView[], voters: number | null, unasked = 0): QuorumStatus {
  const servingAs = (...roles: ServerMetrics['role'][]) =>
    servers.filter((server) => server.state === 'serving').filter(({ role }) => roles.includes(role));
  const count = (wanted: ServerView['state']) => servers.filter(({ state }) => state === wanted).length;
  const members = servingAs('leader', 'follower', 'observer', 'load-balanced');
  const seen = servingAs('leader', 'follower', 'load-balanced').length;
  const status = { leader: leaderOf(members)?.address ?? null, voters, serving: Math.min(seen, voters ?? seen) };
  const cutOff = count('no-quorum') + servingAs('read-only').length;

  if (members.length > 0) return { state: cutOff + count('down') > 0 ? 'degraded' : 'ok', ...status };
  if (servingAs('standalone').length > 0) return { state: 'standalone', ...status };
  const mayHaveOne = unasked + count('not-allowed') >= majorityOf(voters ?? servers.length);
  return { state: cutOff > 0 && !mayHaveOne ? 'lost' : 'unknown', ...status };
}

/** A leader that was cut off goes on claiming the role for a while. Its successor has the later zxid. */
export function leaderOf<Server extends Pick<ServerMetrics, 'role' | 'zxid'>>(servers: readonly Server[]) {
  const leaders = servers.filter(({ role }) => role === 'leader');
  return leaders.sort((a, b) => Number(BigInt(b.zxid ?? 0) - BigInt(a.zxid ?? 0)))[0];
}

/** A zxid is an epoch and a count within it. The leader's must be the earlier reading, or the wait would count as lag. */
export function lagBehind(leader: HexId | null, follower: HexId | null): number | null {
  if (!leader || !follower) return null;
  const [ahead, behind] = [BigInt(leader), BigInt(follower)];
  // A new leader that has yet to commit anything has brought its followers up to date, under the old epoch.
  if (behind >= ahead || counterOf(ahead) === 0) return 0;
  return epochOf(ahead) === epochOf(behind) ? Number(ahead - behind) : null;
}
