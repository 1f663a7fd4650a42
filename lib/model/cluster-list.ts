import type { UserRights } from './access';

/** What a user may know of a cluster in which they have a role. It holds no address and no credential. */
export interface ClusterSummary {
  name: string;
  /** A CSS colour. */
  colour: string | undefined;
  rights: UserRights;
  up: boolean;
  hasFiles: boolean;
  /** False for a dashboard on the files alone. */
  hasServers: boolean;
}

export interface ClusterList {
  /** The first is the one meant where none is named. */
  clusters: ClusterSummary[];
  /**
   * `unnamed` is the one cluster of `--zk` or the demo. `several` also counts clusters in which the user has no role.
   */
  setup: 'unnamed' | 'named' | 'several';
}
