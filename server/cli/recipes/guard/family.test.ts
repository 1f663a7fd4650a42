import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { hasFollowers, membersByPs, signalFamily } from './family';

test('a job in a group of its own is of the family, also by the listing that macOS needs', async () => {
  const leader = spawn('bash', ['-c', 'set -m; sleep 600 & echo $!; wait'], { detached: true });
  onTestFinished(() => signalFamily(leader.pid, 'SIGKILL'));
  const job = Number(await once(leader.stdout, 'data'));
  expect(membersByPs(leader.pid)).toMatchObject([
    { pid: leader.pid, group: leader.pid },
    { pid: job, group: job },
  ]);
  expect(hasFollowers(leader.pid)).toBe(true);

  signalFamily(leader.pid, 'SIGKILL');
  await expect.poll(() => hasFollowers(leader.pid)).toBe(false);
});
