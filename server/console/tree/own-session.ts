import { noInput } from '@/lib/model/schemas';
import { announced } from '../announced';
import { topic } from '../use-case';

export const ownSessionTopics = {
  /** The session that holds the ephemeral nodes made in the dashboard. */
  'tree.ownSession': topic({
    input: noInput,
    paths: () => [],
    source: (_, { cluster }) =>
      announced(
        (listener) => cluster.onLink(listener),
        async () => ({ id: cluster.zk.session.id, timeout: cluster.zk.session.timeout }),
      ),
  }),
};
