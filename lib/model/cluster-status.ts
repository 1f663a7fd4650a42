import type { UserRights } from './access';
import type { ConfigRoot } from './config/locations';
import type { ErrorInfo } from './errors';
import type { LayoutSummary } from './services/view';

/** One of the two connections: browser to dashboard, or dashboard to ZooKeeper. */
export interface ConnectionStatus {
  /** Undefined while it cannot be known. */
  up: boolean | undefined;
  /** When it came up or, if it is down, when the other end was last heard from. */
  since: number;
  /** Why it is down. */
  error?: ErrorInfo | undefined;
}

export interface ClusterStatus {
  name: string;
  hosts: string;
  chroot: string;
  /** The viewer's own rights. */
  rights: UserRights;
  /** Null unless this is the demo. `slotPrefix` names the slot group of its workers. */
  demo: { slotPrefix: string } | null;
  configRoots: readonly ConfigRoot[];
  /** Whether the first of them is the cluster's first, in which an address may name a file without its path. */
  seesFirstConfigRoot: boolean;
  lockRoots: readonly string[];
  /** The roots that are scanned besides the default ones. */
  serviceRoots: readonly string[];
  serviceLayouts: readonly LayoutSummary[];
  connection: ConnectionStatus;
}

/** How the dashboard's own store is doing. It is the same in every cluster. */
export interface StoreStatus {
  /** Absent while it works. */
  fault?: { error: ErrorInfo; since: number } | undefined;
}

/** Whether the settings file is in effect. It is the same in every cluster. */
export interface SettingsStatus {
  /** When the settings were last accepted. */
  loadedAt: number;
  /** Why they have been refused since. */
  failure?: ErrorInfo | undefined;
}
