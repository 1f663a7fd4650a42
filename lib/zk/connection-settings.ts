import { parseConnectString, type ServerAddress } from './connect-string';
import { Chroot } from './driver/chroot';
import { type ResolvedTls, resolveTls } from './driver/tls-options';
import { checkedInRange, MAX_INT32, MAX_REQUEST_BYTES } from './limits';
import { LoginCredentials } from './login-credentials';
import type { ConnectionOptions, WriteObserver, WriteRule } from './types';

/** The connect string and the options, checked and with their defaults. */
export interface ConnectionSettings {
  hosts: string;
  servers: readonly ServerAddress[];
  chroot: Chroot;
  sessionTimeout: number;
  connectTimeout: number;
  maxRequestBytes: number;
  credentials: LoginCredentials;
  tls: ResolvedTls | undefined;
  readOnly: boolean;
  allowReadOnlyServer: boolean;
  writeRules: readonly WriteRule[];
  observeWrite?: WriteObserver | undefined;
}

/** Leaves room for the multiples of a timeout that timers are set to. */
const MAX_TIMEOUT = 1_000_000_000;

/** Throws what opening a connection would, and opens none. */
export function assertConnectionOptions(connectString: string, options: ConnectionOptions): void {
  resolveConnectionSettings(connectString, options, []);
}

export function resolveConnectionSettings(
  connectString: string,
  options: ConnectionOptions,
  writeRules: readonly WriteRule[],
): ConnectionSettings {
  const {
    sessionTimeout = 15_000,
    connectTimeout = 5000,
    maxRequestBytes = MAX_REQUEST_BYTES,
    readOnly = false,
    allowReadOnlyServer = false,
  } = options;
  const { hosts, servers, chroot } = parseConnectString(connectString);
  return {
    hosts,
    servers,
    chroot: new Chroot(chroot),
    sessionTimeout: checkedInRange('sessionTimeout', sessionTimeout, 1, MAX_TIMEOUT),
    connectTimeout: checkedInRange('connectTimeout', connectTimeout, 0, MAX_TIMEOUT),
    maxRequestBytes: checkedInRange('maxRequestBytes', maxRequestBytes, 1, MAX_INT32),
    credentials: new LoginCredentials(options),
    tls: options.tls && resolveTls(options.tls),
    readOnly,
    allowReadOnlyServer,
    writeRules,
  };
}
