/** What the activity log stores: data, which a page turns into sentences. It never holds a node's value. */
import type { Identity } from '../identity';
import type { HexId } from '../node';

/** Raised whenever a stored event would be misread by the version before. */
export const ACTIVITY_FORMAT = 1;

export const ACTIVITY_KINDS = ['slot', 'service', 'lock', 'config', 'ensemble', 'node', 'gap'] as const;
export type ActivityKind = (typeof ACTIVITY_KINDS)[number];

/** A slot's member, or a lock's holder. */
export interface Party {
  session: HexId | null;
  identity: Identity | null;
}

export type SlotEvent = { prefix: string; index: number; holder: Party } & (
  | { type: 'slot.vacated' }
  | {
      type: 'slot.taken';
      previous: Party | null;
      /** Whether `previous` still held it when it was last seen. */
      direct: boolean;
      /** How long it was seen to be vacant. Null where that is unknown. */
      vacantMs: number | null;
    }
);

/** `crashed` also covers a process that was suspended. */
export type GapReason = 'link' | 'stopped' | 'crashed' | 'store';

export type ActivityEvent =
  | SlotEvent
  | { type: 'standby.joined' | 'standby.left'; prefix: string; member: Party }
  | {
      type: 'instance.joined' | 'instance.left' | 'instance.up' | 'instance.down';
      service: ServiceName;
      address: string;
    }
  | { type: 'lock.acquired' | 'lock.released'; holder: Party }
  | { type: 'lock.passed'; holder: Party; previous: Party }
  | {
      type: 'config.created' | 'config.changed' | 'config.deleted';
      /** Null where another program wrote the file. */
      release: { number: number; author: string } | null;
      /** The first few of the `keyCount` keys that were added, written or removed. */
      keys: string[];
      keyCount: number;
    }
  | { type: 'leader.changed' | 'quorum.regained'; leader: string | null }
  | { type: 'quorum.lost' }
  | { type: 'server.down' | 'server.up'; address: string }
  | { type: 'node.created' | 'node.changed' | 'node.deleted' | 'pin.outgrown' }
  | { type: 'gap'; reason: GapReason }
  /** Stands for changes that came too fast to be listed. */
  | { type: 'storm'; count: number }
  /** Stands for an event that a newer Zoodeck stored. */
  | { type: 'newer' };

interface ServiceName {
  id: string;
  name: string;
}

export interface Change {
  kind: ActivityKind;
  /** The node that it is about; `/` for the cluster as a whole. */
  path: string;
  event: ActivityEvent;
}

export interface Moment {
  /** Milliseconds since the epoch, by the dashboard's clock. */
  at: number;
  /**
   * The end of a gap or a storm; a gap with none is still open. Any other event that has one happened unseen, at some
   * time between the two.
   */
  until: number | null;
}

export interface ActivityEntry extends Change, Moment {
  /** Rises with each entry. */
  id: number;
}

export interface ActivityPage {
  /** Newest first. */
  entries: ActivityEntry[];
  hasOlder: boolean;
}

export interface Pin {
  id: string;
  path: string;
  user: string;
  at: number;
}
