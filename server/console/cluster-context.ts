import type { DescribeAuditAction } from '@/lib/model/audit/descriptions';
import type { Store } from '@/server/store/store';
import type { ActivityLog } from './activity/activity-log';
import type { AuditLog } from './audit/audit-log';
import type { BulkChanges } from './bulk/bulk-changes';
import type { ClusterConnections } from './cluster-connections';
import type { ConfigConflicts } from './config/conflicts';
import type { Dismissals } from './dismissals/dismissals';
import type { MetricRecorder } from './ensemble/metric-recorder';
import type { ClusterHistory } from './history/cluster-history';
import type { PendingImports } from './import-export/pending-imports';
import type { Monitor } from './monitor/monitor';
import type { SecretMasker } from './secrets/secret-masker';
import type { SessionSources } from './sessions/session-sources';
import type { ChildLists } from './tree/child-list-source';
import type { TreeScanScheduler } from './tree/scan-scheduler';

/** Controls the demo's sample clients. */
export interface DemoControls {
  /** The slot group of the demo's workers. */
  slotPrefix: string;
  /** Returns false if none of the demo's workers holds the slot. */
  stopHolder(slotPath: string): Promise<boolean>;
}

/** What a use case works with, in one cluster. */
export interface ClusterContext {
  connections: ClusterConnections;
  monitor: Monitor;
  sessions: SessionSources;
  activity: ActivityLog;
  dismissals: Dismissals;
  ensembleMetrics: MetricRecorder;
  /** Undefined for a cluster without `files`. */
  history: ClusterHistory | undefined;
  store: Store;
  bulk: BulkChanges;
  configConflicts: ConfigConflicts;
  childLists: ChildLists;
  treeScans: TreeScanScheduler;
  pendingImports: PendingImports;
  audit: AuditLog;
  describeAuditAction: DescribeAuditAction;
  masker: SecretMasker;
  demo: DemoControls | undefined;
  /** Every cluster, this one included. A use case that reads another one must name it in `alsoReads`. */
  clusters: readonly ClusterContext[];
}
