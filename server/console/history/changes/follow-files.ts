import type { Source } from '@/lib/live';
import type { RecordsContext } from '../../cluster-context';
import { type ClusterHistory, requireHistory } from '../cluster-history';

/** One view takes at most about one part in this many of the worker's time, which all users share. */
const REST_FACTOR = 5;
const MAX_REST_MS = 5000;

/** A source that is read again whenever the files have grown. */
export function followFiles<State>(
  context: RecordsContext,
  read: (history: ClusterHistory) => Promise<State>,
): Source<State> {
  let restUntil = 0;
  return {
    watch(invalidate) {
      invalidate();
      let timer: NodeJS.Timeout | undefined;
      const stop = context.history?.onChange(() => {
        timer ??= setTimeout(
          () => {
            timer = undefined;
            invalidate();
          },
          Math.max(0, restUntil - performance.now()),
        );
      });
      return () => {
        clearTimeout(timer);
        stop?.();
      };
    },
    async read() {
      const startedAt = performance.now();
      const state = await read(requireHistory(context));
      restUntil = performance.now() + Math.min((performance.now() - startedAt) * REST_FACTOR, MAX_REST_MS);
      return state;
    },
  };
}
