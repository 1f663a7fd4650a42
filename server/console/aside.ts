import pLimit, { type LimitFunction } from 'p-limit';
import type { Connection, Session } from '@/lib/zk';

const MAX_AT_ONCE = 2;

const queues = new WeakMap<Connection, LimitFunction>();

/** Runs a long read on a session of its own, in its turn. Replies come in order, so saves and views would wait for it. */
export function aside<Result>(zk: Connection, read: (session: Session) => Promise<Result>): Promise<Result> {
  const inTurn = queues.get(zk) ?? pLimit(MAX_AT_ONCE);
  queues.set(zk, inTurn);
  return inTurn(() => {
    const session = zk.openSession();
    return read(session).finally(() => void session.close());
  });
}
