import { PREFETCH_BATCH } from './byte-strings';
import { NONE } from './int-table';
import { CHANGE, NODE, type Segment } from './segment';

const READ_VALUES = new Int32Array(PREFETCH_BATCH);

/**
 * Brings what the index has on these nodes into the processor's cache. Looking up one node among a million waits for
 * memory several times in a row. Here each kind of read has a loop of its own, in which the waits overlap.
 */
export function prefetchNodes({ paths, nodes, changes }: Segment, batch: Int32Array): void {
  let count = 0;
  for (let at = 0; at < batch.length; at++) if ((batch[at] as number) > 0) batch[count++] = batch[at] as number;
  for (let at = 0; at < count; at++) READ_VALUES[at] = paths.startOf(batch[at] as number);
  for (let at = 0; at < count; at++)
    READ_VALUES[at] = paths.viewOf(batch[at] as number).getUint8(READ_VALUES[at] as number);
  for (let at = 0; at < count; at++) READ_VALUES[at] = nodes.get(batch[at] as number, NODE.lastChange);
  for (let at = 0; at < count; at++) {
    if (READ_VALUES[at] !== NONE) READ_VALUES[at] = changes.get(READ_VALUES[at] as number, CHANGE.kind);
  }
}
