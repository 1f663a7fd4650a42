import { hasCode } from '../model/problems';
import type { CallOptions, Connection, Session } from './types';

/** The call got no answer, and the session may well live on. */
export function isLinkFailure(error: unknown): boolean {
  return hasCode(error, 'CONNECTION_LOSS', 'UNAVAILABLE');
}

/**
 * Repeats `call` through lost links until it is answered, the session ends or the signal aborts.
 * It must be safe to repeat: an attempt whose reply was lost may have been applied.
 */
export async function retrying<Result>(
  session: Session | Connection,
  call: () => Promise<Result>,
  { signal }: CallOptions = {},
): Promise<Result> {
  signal?.throwIfAborted();
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!isLinkFailure(error)) throw error;
    }
    await session.connected({ signal });
  }
}
