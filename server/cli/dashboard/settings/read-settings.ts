import { isZoodeckError, ZoodeckError } from '@/lib/model/errors';
import { assertConnectionOptions } from '@/lib/zk';
import type { ClusterSettings } from '@/server/console/cluster-connections';
import { loadCookieSecret } from '@/server/http/sign-in/cookie-secret';
import type { ServeOptions } from '../serve';
import { loadSettingsFile } from './load-file';
import { mergeSettingsWithFlags } from './merge-with-flags';
import type { SettingsFile } from './schema';

/** What `serve` runs with. */
export type Settings = Awaited<ReturnType<typeof readSettings>>;

/** Reads the file and all that it and the flags name. `onFile` is told of each of those files. */
export async function readSettings(flags: ServeOptions, typed: ReadonlySet<string>, onFile?: (path: string) => void) {
  const { config, tlsCa, tlsCert, tlsKey, tlsPassphraseFile, digestPasswordFile, saslPasswordFile } = flags;
  for (const path of [config, tlsCa, tlsCert, tlsKey, tlsPassphraseFile, digestPasswordFile, saslPasswordFile]) {
    if (path !== undefined) onFile?.(path);
  }
  const file: Partial<SettingsFile> = config === undefined ? {} : await checkSettingsFile(config, onFile);
  return { ...(await mergeSettingsWithFlags(flags, typed, file)), cookieSecret: file.cookieSecret };
}

export type RunningSettings = Awaited<ReturnType<typeof withCookieSecret>>;

/** Without a `cookieSecret`, the one in the data folder is used, and made if it is missing. */
export async function withCookieSecret(settings: Settings) {
  const cookieSecret = settings.cookieSecret ?? (await loadCookieSecret(settings.dataDir));
  return { ...settings, cookieSecret };
}

/** Finds every mistake that does not depend on a flag. It writes nothing and connects to nothing. */
export async function checkSettingsFile(path: string, onFile?: (path: string) => void): Promise<SettingsFile> {
  const file = await loadSettingsFile(path, process.env, onFile);
  const mistakes = file.clusters.flatMap((cluster, index) =>
    connectionMistakes(cluster).map((message) => `${path}: clusters[${index}]: ${message}`),
  );
  if (mistakes.length > 0) throw new ZoodeckError('SETTINGS_INVALID', { mistakes: mistakes.join('\n') });
  return file;
}

/** Such as a certificate that has been renewed before its key. */
function connectionMistakes(cluster: Pick<ClusterSettings, 'hosts' | 'tls' | 'digest' | 'sasl'>): string[] {
  try {
    assertConnectionOptions(cluster.hosts, cluster);
    return [];
  } catch (error) {
    if (!isZoodeckError(error)) throw error;
    return [error.message];
  }
}
