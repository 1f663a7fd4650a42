/**
 * A family is the Unix session that a guardian leads. Its process group would not do: `timeout`, and shells with job
 * control, move into groups of their own.
 */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

interface Member {
  pid: number;
  group: number;
}

/** Group by group, so that no fork escapes it. The leader's comes last, since the caller may be the leader. */
export function signalFamily(leader: number, signal: NodeJS.Signals): void {
  const others = new Set(membersOf(leader).map(({ group }) => group));
  others.delete(leader);
  for (const group of [...others, leader]) {
    try {
      process.kill(-group, signal);
    } catch {
      // It has ended, or become another user's.
    }
  }
}

export function askFamilyToStop(leader: number, signal: NodeJS.Signals): void {
  signalFamily(leader, signal);
  // A suspended process would not act on it.
  signalFamily(leader, 'SIGCONT');
}

/**
 * Whether anything but its leader runs in a family. A process that forks and exits can slip through the listing, so
 * only the answer after a SIGKILL is certain.
 */
export function hasFollowers(leader: number): boolean {
  return membersOf(leader).some(({ pid }) => pid !== leader);
}

/** Zombies do not count: in a container with no reaper they stay for ever. */
function membersOf(leader: number): Member[] {
  return process.platform === 'linux' ? membersByProc(leader) : membersByPs(leader);
}

/** Small container images have no `ps`. */
function membersByProc(leader: number): Member[] {
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    const fields = statFields(pid);
    const [state, group, session, threads] = [fields[0], Number(fields[2]), Number(fields[3]), Number(fields[17])];
    // A process also shows as a zombie when only its first thread has ended.
    return session === leader && (state !== 'Z' || threads > 1) ? [{ pid, group }] : [];
  });
}

/** Those after the program's name, which may itself hold spaces and brackets. None for a process that has gone. */
function statFields(pid: number): string[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  } catch {
    return [];
  }
}

/** macOS lists no sessions, so there it is the leader's group, and the group of each member's child. */
export function membersByPs(leader: number): Member[] {
  const ps = spawnSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid=,stat='], { encoding: 'utf8' });
  if (ps.error) throw ps.error;
  const running = ps.stdout
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
    .filter(([pid, , , state]) => Number(pid) !== ps.pid && !state?.startsWith('Z'))
    .map(([pid, parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
  const members = new Set(running.filter(({ group }) => group === leader));
  for (const { pid, group } of members) {
    for (const other of running) if (other.parent === pid || other.group === group) members.add(other);
  }
  return [...members];
}
