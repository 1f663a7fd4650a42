import { useLive } from '@/components/live';
import { instantBefore } from '@/lib/model/history';
import { compareHexIds, type HexId } from '@/lib/model/znode';

/** The zxids of the trees just before and just after a transaction. Each is undefined unless the files give that tree. */
export function useTreesAround(zxid: HexId): Record<'before' | 'after', HexId | undefined> {
  const spans = useLive('history.status', {}).data?.trees ?? [];
  // The newest span grows with each write, and its end may not have reached this page yet.
  const isKnown = (at: HexId) =>
    spans.some(
      ({ from, to }, index) =>
        compareHexIds(from.zxid, at) <= 0 && (index === spans.length - 1 || compareHexIds(at, to.zxid) <= 0),
    );
  const { zxid: before } = instantBefore(zxid);
  return { before: isKnown(before) ? before : undefined, after: isKnown(zxid) ? zxid : undefined };
}
