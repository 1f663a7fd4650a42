import { hasCode, ZoodeckError } from '../../model/problems';
import { type Connection, follow, type Session, WatchSet } from '../../zk';
import { confirmSession, NodeLease } from '../lease/lease';
import { withGrace } from '../lease/patience';
import { readNodes } from '../lease/read-nodes';
import { onAbort, waitFor, whileConnected } from '../lease/waiting';
import { enrol } from './enrol';
import { decodeGroup, groupPath, isAskedToHandOver, memberPath } from './layout';
import type { Member, SlotLease } from './member';
import { Standby, type TakenSlot } from './standby';
import { YieldedSlot } from './yielded-slot';

/**
 * Waits for a slot, through outages and expiry.
 *
 * Each attempt has a session of its own, and closing that is the only way in which a slot is given up. Slot names are
 * fixed and ZooKeeper has no delete-if-owner, so a stale holder that deleted by name could remove its successor.
 */
export async function holdSlot(zk: Connection, member: Member, signal: AbortSignal | undefined): Promise<HeldSlot> {
  for (;;) {
    signal?.throwIfAborted();
    const session = zk.openSession();
    try {
      const slot = await waitFor<TakenSlot>(session, signal, (resolve, reject) => {
        takeConfirmed(session, member).then(resolve, reject);
        return () => {};
      });
      signal?.throwIfAborted();
      member.yielded = undefined;
      return new HeldSlot(session, member, slot);
    } catch (error) {
      // That ends the standby's waits, and removes its nodes: among them a slot that it may have taken unawares.
      const retired = whileConnected(session, session.retire());
      await (signal ? withGrace(retired, signal) : retired);
      signal?.throwIfAborted();
      if (!hasCode(error, 'SESSION_EXPIRED')) throw error;
    }
  }
}

async function takeConfirmed(session: Session, member: Member): Promise<TakenSlot> {
  const slot = await new Standby(session, member).takeSlot();
  await confirmSession(session);
  return slot;
}

class HeldSlot extends NodeLease implements SlotLease {
  readonly index: number;

  constructor(session: Session, member: Member, { index, path, czxid }: TakenSlot) {
    super({ session, path, czxid, free: () => session.retire() });
    this.index = index;

    const group = groupPath(member.prefix);
    const own = memberPath(member.prefix, session.id);
    const stop = follow(
      {
        watch(invalidate) {
          const watches = new WatchSet(session, ({ type }) => type === 'children' || invalidate());
          watches.update([group, own]);
          return () => watches.stop();
        },
        async read() {
          const nodes = await readNodes(session, [group, own]);
          // A group that was deleted and created again would take this holder for a Java one. A failure here must
          // not keep it from hearing of the new count.
          if (nodes.get(group) && !nodes.has(own)) await enrol(session, member).catch(() => {});
          return nodes;
        },
      },
      {
        onState: (nodes) => {
          const groupNode = nodes.get(group);
          const count = groupNode ? member.learnCount(decodeGroup(groupNode.data)) : undefined;
          if (count !== undefined && index >= count) {
            this.revoke(new ZoodeckError('SLOT_REMOVED', { path, count }));
          } else if (isAskedToHandOver(nodes.get(own)?.data ?? null)) {
            member.yielded = new YieldedSlot(member.prefix, index, czxid);
            this.revoke(new ZoodeckError('SLOT_HANDED_OVER', { path }));
          }
        },
        // The deadline covers an outage.
        onError: () => {},
      },
    );
    onAbort(this.signal, stop);
  }
}
