/** Who a session in the transaction log was. The log itself has only its id. */
import type { Change, LogPosition } from '../history';
import type { Phrase } from '../language';
import type { HexId } from '../znode';
import type { SystemProcess } from './types';

/** What is not known, or is not for this user, is undefined. */
export interface SessionIdentity {
  /** Whether it was a session of the dashboard, in this run or an earlier one. */
  isOwn: boolean;
  /** `host:port` as the dashboard last saw it, or else the host from ZooKeeper's audit log. */
  address?: string | undefined;
  /** The server that it was connected to then. */
  server?: string | undefined;
  /** Who the client said it was. */
  clientName?: string | undefined;
  process?: SystemProcess | undefined;
  /** As ZooKeeper's audit log gives them. There are several if the session added credentials. */
  auditUsers?: string[] | undefined;
}

export interface ChangeAuthor extends SessionIdentity {
  /** For a write that the dashboard made: who asked for it, and the action of its audit entry. */
  user?: string | undefined;
  action?: Phrase | undefined;
}

/** `author` is null if the server acted by itself. */
export type AuthoredChange = Change & { author: ChangeAuthor | null };

/** What the files tell of a session. */
export interface SessionLife {
  /** The `myid` of the server that opened it. */
  serverId: number;
  /** In milliseconds. */
  timeout?: number | undefined;
  began?: LogPosition | undefined;
  ended?: (LogPosition & { hasExpired: boolean }) | undefined;
  /** Whether it is open at the end of the files. */
  isOpen: boolean;
  /** The ephemeral nodes that it had at its end, or has now. */
  owned: string[];
  /** How many more it had. */
  omitted: number;
}

export interface PastSession extends SessionIdentity {
  id: HexId;
  /** Undefined if the files have nothing of it that the user may see. */
  life: SessionLife | undefined;
}
