import { CommanderError } from 'commander';
import { type FailureStatus, hasCode, isZoodeckError, statusOf } from '@/lib/model/problems';
import { notice, OutputClosed } from './output';

const FAILED = 1;
const WRONG_CALL = 2;
const CONFLICT = 3;

const EXIT_STATUS: Record<FailureStatus, number> = {
  conflict: CONFLICT,
  invalid: WRONG_CALL,
  denied: FAILED,
  unavailable: FAILED,
  unknown: FAILED,
};

/** Tells the user what went wrong, and gives the exit status for it. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  if (error instanceof OutputClosed) return 0;
  const isExpected = isZoodeckError(error) || (error instanceof Error && 'syscall' in error);
  if (isExpected) for (const line of `zoodeck: ${error.message}`.split('\n')) notice(line);
  else console.error('zoodeck:', error);

  // A page was showing the thing that has gone, which is a conflict. A command has just named one that is not there.
  if (hasCode(error, 'NO_NODE', 'NO_PARENT', 'NO_FILE', 'NO_SLOT_GROUP', 'SLOT_NOT_HELD')) return FAILED;
  return exitStatusOf(error);
}

function exitStatusOf(error: unknown): number {
  return isZoodeckError(error) ? EXIT_STATUS[statusOf(error)] : FAILED;
}
