import { isDeepStrictEqual } from 'node:util';
import { ignore, ZoodeckError } from '@/lib/model/problems';
import { keepFollowing } from '@/lib/sdk/background';
import type { Connection, Source } from '@/lib/zk';
import { type ClusterOptions, withConnection } from '../cluster-command';
import { followUntilInterrupted } from '../following';
import { notice } from '../output';

export interface ShowOptions extends ClusterOptions {
  watch?: boolean;
}

interface View<State> {
  /** Its `read` fails with NO_NODE while the node is missing. */
  source(zk: Connection): Source<State>;
  print(state: State, isFirst: boolean): Promise<void>;
}

/** Prints a view of a node once or, with `watch`, whenever it differs. A slow reader skips states. */
export function show<State>(path: string, options: ShowOptions, view: View<State>): Promise<void> {
  return withConnection(options, async (zk) => {
    const source = view.source(zk);
    await zk.sync();
    if (!options.watch) return view.print(await source.read(), true);

    let isFirst = true;
    let shown: State | undefined;
    async function read() {
      const state = await source.read().catch(ignore('NO_NODE'));
      if (state === undefined && isFirst) throw new ZoodeckError('NO_NODE', { path });
      if (isDeepStrictEqual(state, shown)) return;
      if (state === undefined) notice(`${path} was deleted. Waiting for it to return.`);
      else await view.print(state, isFirst);
      [shown, isFirst] = [state, false];
    }

    await followUntilInterrupted(zk, ({ signal, fail }) =>
      keepFollowing(zk, { watch: (invalidate) => source.watch(invalidate), read }, { signal, onError: fail }),
    );
  });
}
