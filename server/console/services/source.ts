import { keepUnchanged } from '@/lib/model/patch';
import { ServiceMemory } from '@/lib/model/services/memory';
import { rootsWith } from '@/lib/model/services/survey/roots';
import type { RegistryView } from '@/lib/model/services/view';
import { Survey } from '@/lib/sdk/registry';
import type { Connection, Source } from '@/lib/zk';

const TICK_MS = 1000;

/** The services under the usual roots and `moreRoots`, with who has just left and who flaps. */
export function registrySource(zk: Connection, moreRoots: readonly string[]): Source<RegistryView> {
  const survey = new Survey(zk, rootsWith(moreRoots));
  const memory = new ServiceMemory();
  const isConnected = () => zk.session.state === 'connected';
  let view: RegistryView = { services: [], deniedRoots: [] };
  let nextChange = memory.nextChange;
  /** How often the link has changed, and how many of those changes a whole read has come after. */
  const linkChanges = { heard: 0, read: 0 };

  return {
    watch(invalidate) {
      const stopHearing = zk.onState(() => linkChanges.heard++);
      const stopWatching = survey.watch(invalidate);
      // During an outage this would pass the old state off as a new one.
      const clock = setInterval(() => Date.now() >= nextChange && isConnected() && invalidate(), TICK_MS).unref();
      return () => {
        clearInterval(clock);
        stopWatching();
        stopHearing();
      };
    },

    async read() {
      const { heard } = linkChanges;
      const present = await survey.read();
      const afterOutage = linkChanges.read !== linkChanges.heard;
      linkChanges.read = heard;
      view = keepUnchanged(view, memory.recall(present, { now: Date.now(), afterOutage }));
      nextChange = memory.nextChange;
      return view;
    },
  };
}
