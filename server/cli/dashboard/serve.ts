import type { ConfigRoot } from '@/lib/model/config/locations';
import { assertCanListen } from '@/server/http/listen';
import { createAuthenticator } from '@/server/http/sign-in/authenticator';
import { loadCookieSecret } from '@/server/http/sign-in/cookie-secret';
import type { CredentialOptions } from '../credential-options';
import { runUntilStopped } from './run-until-stopped';
import { loadSettingsFile } from './settings/load-file';
import { mergeSettingsWithFlags } from './settings/merge-with-flags';
import { type DashboardCommandOptions, startConsoleAndWebServer } from './start-dashboard';

export interface ServeOptions extends DashboardCommandOptions, CredentialOptions {
  config?: string;
  readOnly: boolean;
  zk?: string;
  files?: string[];
  auditLog?: string[];
  sessionTimeout: number;
  maxRequestBytes: number;
  host: string;
  basePath?: string;
  publicUrl?: string;
  allowHost?: string[];
  configRoot?: ConfigRoot[];
  lockRoot?: string[];
  systemRoot?: string[];
  serviceRoot?: string[];
  slots?: ReadonlyMap<string, number>;
}

/** `typed` names the flags that were on the command line, and are not defaults. */
export function runServe(flags: ServeOptions, typed: ReadonlySet<string>): Promise<never> {
  return runUntilStopped(async (onShutdown) => {
    const file = flags.config === undefined ? undefined : await loadSettingsFile(flags.config);
    const { accounts, sessionMs, ...settings } = await mergeSettingsWithFlags(flags, typed, file ?? {});
    const { host, port, dataDir, basePath, publicUrl } = settings;
    await assertCanListen({ host, port });
    const cookieSecret = file?.cookieSecret ?? (await loadCookieSecret(dataDir));

    const signInUrl = await startConsoleAndWebServer(
      {
        ...settings,
        secrets: { key: cookieSecret, rules: settings.secrets },
        dev: flags.dev,
        createAuthenticator: (dependencies) =>
          createAuthenticator({ ...dependencies, ...accounts, cookieSecret, sessionMs, basePath, publicUrl }),
        logLevel: 'info',
      },
      onShutdown,
    );
    console.error(accounts.linkUser === undefined ? 'Zoodeck is ready:' : 'Zoodeck is ready. This link signs you in:');
    process.stdout.write(`${signInUrl}\n`);
  });
}
