import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { readsNode } from '@/lib/admin/systems/system';
import { openStore } from '@/server/store/store';
import { ActivityLog } from './activity/activity-log';
import { loadHighestSeenSlots } from './activity/detectors/slots';
import { AuditLog } from './audit/audit-log';
import { BulkJobAudit } from './audit/bulk-job-audit';
import { auditActionDescriber } from './audit/describe-action';
import { BulkChanges } from './bulk/bulk-changes';
import { ClusterConnections, type ClusterSettings } from './cluster-connections';
import type { ClusterContext, DemoControls, RecordsContext } from './cluster-context';
import { ConfigConflicts } from './config/conflicts';
import { Dismissals } from './dismissals/dismissals';
import { MetricRecorder } from './ensemble/metric-recorder';
import { Gate } from './gate';
import { useCasesByName } from './gate/use-case-registry';
import { openClusterHistory } from './history/cluster-history';
import { PendingImports } from './import-export/pending-imports';
import { startMonitor } from './monitor/monitor';
import { maskAllStrings } from './secrets/mask-output';
import { SecretMasker, type SecretSettings, untaggedMasking } from './secrets/secret-masker';
import { SessionSources } from './sessions/session-sources';
import { assertSystemsConfirmed } from './systems/overwrite-guard';
import { LiveTopSources } from './top/live-sources';
import { ChildLists } from './tree/child-list-source';
import { TreeScanScheduler } from './tree/scan-scheduler';

export interface ConsoleOptions {
  clusters: readonly ClusterSettings[];
  dataDir: string;
  demo?: DemoControls | undefined;
  /** Without a key, markers last only as long as this process. */
  secrets?: Partial<SecretSettings>;
  log: Logger;
  /** Registers a function to call at shutdown. The last one registered is called first. */
  onShutdown(cleanUp: () => unknown): void;
}

/** Opens the console: the gate and everything behind it. It succeeds whether or not any cluster is up. */
export async function openConsole({ dataDir, demo, log, onShutdown, ...options }: ConsoleOptions) {
  const store = await openStore(dataDir);
  onShutdown(() => store.close());
  const clusters: ClusterContext[] = [];
  const withoutServers: RecordsContext[] = [];
  const masking = untaggedMasking(options.secrets?.rules);
  const audit = new AuditLog(store.audit, options.clusters, log, (value) => maskAllStrings(value, masking));
  onShutdown(() => audit.close());
  const describeAuditAction = auditActionDescriber(useCasesByName);
  const pendingImports = new PendingImports();

  const secrets = { key: randomUUID(), ...options.secrets };

  for (const settings of options.clusters) {
    if (settings.hosts === '') {
      const history = openClusterHistory({ settings, store: store.sessionNames }, log);
      onShutdown(() => history?.close());
      const masker = new SecretMasker(secrets, settings);
      const shared = { store, audit, describeAuditAction, demo };
      withoutServers.push({ ...shared, connections: { settings }, history, masker, clusters: withoutServers });
      continue;
    }
    const connections = new ClusterConnections(settings, log);
    onShutdown(() => connections.close());
    const monitor = startMonitor(connections, await loadHighestSeenSlots(store, settings.id));
    onShutdown(() => monitor.stop());
    const isSystemState = (path: string) => monitor.systems.latest?.some((system) => readsNode(system, path)) ?? false;
    const masker = new SecretMasker(secrets, settings, isSystemState);
    const activity = new ActivityLog({ connections, monitor, store, masker }, log);
    onShutdown(() => activity.close());
    const dismissals = await Dismissals.open(settings.id, store.dismissals, monitor);
    onShutdown(() => dismissals.close());
    const ensembleMetrics = await MetricRecorder.open(settings.id, store.ensembleSamples, monitor);
    onShutdown(() => ensembleMetrics.close());
    const sessions = new SessionSources(connections, monitor);
    const history = openClusterHistory({ settings, store: store.sessionNames, live: { connections, sessions } }, log);
    onShutdown(() => history?.close());
    const assertConfirmed = assertSystemsConfirmed.bind(undefined, { connections, monitor });
    const bulk = new BulkChanges(connections, store, new BulkJobAudit(audit, settings), assertConfirmed, log);
    onShutdown(() => bulk.jobs.close());
    clusters.push({
      connections,
      monitor,
      sessions,
      activity,
      dismissals,
      ensembleMetrics,
      liveTop: new LiveTopSources(connections),
      history,
      bulk,
      configConflicts: new ConfigConflicts(),
      childLists: new ChildLists(connections, masker.pathCipher),
      treeScans: new TreeScanScheduler(connections.zk),
      store,
      audit,
      describeAuditAction,
      pendingImports,
      masker,
      demo,
      clusters,
    });
  }

  return {
    gate: new Gate([...clusters, ...withoutServers], audit, masking, log),
    audit,
    signOuts: store.signOuts,
    /** No page works without the list of sign-outs. A cluster that is down must not take the others out of a load balancer. */
    isReady: async () =>
      (withoutServers.length > 0 || clusters.some(({ connections }) => connections.connectionStatus.up)) &&
      (await store.signOuts.isReadable()),
  };
}
