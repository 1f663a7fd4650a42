import { isDeepStrictEqual } from 'node:util';
import { isSameCluster } from '@/server/console/cluster-set';
import type { Settings } from './read-settings';

/** The settings that a running dashboard cannot change. */
const FIXED_AT_START = ['listen', 'publicUrl', 'basePath', 'dataDir', 'store'];

/** The keys of the file whose effect differs. */
export function changedKeys(before: Settings, after: Settings): string[] {
  const [old, next] = [byKey(before), byKey(after)];
  const hasSameClusters =
    before.clusters.length === after.clusters.length &&
    before.clusters.every((cluster, index) => after.clusters[index] && isSameCluster(cluster, after.clusters[index]));
  const keys = [...new Set([...Object.keys(old), ...Object.keys(next)])];
  return [...(hasSameClusters ? [] : ['clusters']), ...keys.filter((key) => !isDeepStrictEqual(old[key], next[key]))];
}

export function keysThatNeedRestart(before: Settings, after: Settings): string[] {
  return changedKeys(before, after).filter((key) => FIXED_AT_START.includes(key));
}

/** A setting that is not named here is compared under its own name. */
function byKey(settings: Settings): Record<string, unknown> {
  const { clusters: _clusters, host, port, publicUrl, hostNames, sessionMs, accounts, ...rest } = settings;
  const { linkUser: _linkUser, ...signIn } = accounts;
  return {
    ...rest,
    ...signIn,
    listen: [host, port],
    publicUrl: publicUrl?.origin,
    allowedHosts: hostNames,
    sessionLength: sessionMs,
  };
}
