import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ZoodeckError } from '@/lib/model/errors';
import { sendFourLetterWord } from '@/lib/zk';
import { type Jvm, launchJvm } from './jvm';
import { locateZooKeeper } from './locate-installation';
import { assertPortFree, freePort, LOOPBACK } from './ports';

type PropertyValues = Readonly<Record<string, string | number | boolean>>;

export interface ZooKeeperServerOptions {
  /** Holds the data, the configuration and the log. It is created if need be, and never removed. */
  dataDir: string;
  /** Any free one by default. */
  port?: number | undefined;
  /** Lines of zoo.cfg. ZooKeeper reads a key that it does not know as the system property `zookeeper.<key>`. */
  settings?: PropertyValues | undefined;
  /** System properties without that prefix, such as `jute.maxbuffer`. */
  properties?: PropertyValues | undefined;
  /** From 3.6, writes the audit log into `log`, which is then kept through restarts. */
  audits?: boolean | undefined;
  /** An unpacked release, in place of the one that is installed. */
  home?: string | undefined;
  /** Replaces the default flags, which trade speed for a quick start and little memory. */
  jvmFlags?: readonly string[] | undefined;
}

const START_TIMEOUT_MS = 120_000;
const POLL_MS = 50;
/** A server that is still starting can accept a connection and never answer it. */
const PROBE_TIMEOUT_MS = 1000;
const LOG_TAIL_LINES = 12;

const DEFAULT_SETTINGS = { tickTime: 2000, maxClientCnxns: 0, preAllocSize: 1024, extendedTypesEnabled: true };
const SMALL_JVM = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData', '-Xms32m'];
const QUIET_LOGS = [
  '-Dzookeeper.jmx.log4j.disable=true',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
  '-Dlogback.configurationFile=logback.xml',
];
const AUDIT_FLAGS = [
  '-Dzookeeper.audit.enable=true',
  '-Dorg.slf4j.simpleLogger.log.org.apache.zookeeper.audit=info',
  '-DauditLevel=INFO',
];
/** ZooKeeper's own releases log through Logback, which by default writes a line for every request. */
const LOGBACK = `<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%date %level %logger{0} - %message%n</pattern></encoder>
  </appender>
  <logger name="org.apache.zookeeper.audit" level="\${auditLevel:-WARN}"/>
  <root level="WARN"><appender-ref ref="out"/></root>
</configuration>
`;

/** Starts a real ZooKeeper on loopback, and resolves once it serves. It never outlives this process. */
export async function startZooKeeper(options: ZooKeeperServerOptions): Promise<ZooKeeperServer> {
  const server = new ZooKeeperServer({ ...options, port: options.port || (await freePort()) });
  await server.start();
  return server;
}

export class ZooKeeperServer {
  readonly port: number;
  readonly hosts: string;
  readonly dataDir: string;
  /** The file with all that it prints. */
  readonly log: string;
  /** Can be changed before a restart, as an upgrade does. */
  home: string | undefined;
  readonly #options: ZooKeeperServerOptions;
  #jvm: Jvm | undefined;

  constructor(options: ZooKeeperServerOptions & { port: number }) {
    this.port = options.port;
    this.hosts = `${LOOPBACK}:${options.port}`;
    this.dataDir = resolve(options.dataDir);
    this.log = join(this.dataDir, 'zookeeper.log');
    this.#options = options;
    this.home = options.home;
  }

  /** The JVM's pid, while it runs. */
  get pid(): number | undefined {
    return this.#jvm?.running ? this.#jvm.pid : undefined;
  }

  /** Uses the same port and data each time. A member of an ensemble serves only once there is a quorum. */
  async start(): Promise<void> {
    const jvm = this.#jvm?.running ? this.#jvm : await this.#launch();
    const deadline = performance.now() + START_TIMEOUT_MS;
    while (jvm.running && performance.now() < deadline) {
      if (await this.mode()) return;
      await sleep(POLL_MS);
    }
    await this.kill();
    const lines = (await readFile(this.log, 'utf8')).split('\n').filter((line) => line && !line.startsWith('\t'));
    throw new ZoodeckError('ZOOKEEPER_DID_NOT_START', {
      log: this.log,
      tail: lines.slice(-LOG_TAIL_LINES).join('\n'),
    });
  }

  async stop(): Promise<void> {
    await this.#jvm?.end('SIGTERM');
  }

  /** Ends it as a crash would. */
  async kill(): Promise<void> {
    await this.#jvm?.end('SIGKILL');
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** `standalone`, `leader`, `follower` or `read-only`; undefined while it does not serve. */
  async mode(): Promise<string | undefined> {
    const server = { host: LOOPBACK, port: this.port };
    const status = await sendFourLetterWord(server, 'srvr', { timeout: PROBE_TIMEOUT_MS }).catch(() => '');
    return /^Mode: ([\w-]+)/m.exec(status)?.[1];
  }

  async #launch(): Promise<Jvm> {
    const { java, classpath } = locateZooKeeper(this.home ? { ...process.env, ZOOKEEPER_HOME: this.home } : undefined);
    await assertPortFree(this.port);
    const settings = {
      ...DEFAULT_SETTINGS,
      ...this.#options.settings,
      // Relative, because zoo.cfg is read as Latin-1 and a home folder may have any name.
      dataDir: './data',
      clientPort: this.port,
      clientPortAddress: LOOPBACK,
      ...(this.#options.settings?.secureClientPort ? { secureClientPortAddress: LOOPBACK } : {}),
      'admin.enableServer': false,
    };
    await mkdir(this.dataDir, { recursive: true });
    await writeFile(join(this.dataDir, 'zoo.cfg'), `${assignments(settings).join('\n')}\n`);
    await writeFile(join(this.dataDir, 'logback.xml'), LOGBACK);
    const properties = assignments(this.#options.properties ?? {}).map((assignment) => `-D${assignment}`);
    const main = ['-cp', classpath, 'org.apache.zookeeper.server.quorum.QuorumPeerMain', './zoo.cfg'];
    const { jvmFlags = SMALL_JVM, audits = false } = this.#options;
    const flags = [...jvmFlags, ...QUIET_LOGS, ...(audits ? AUDIT_FLAGS : []), ...properties];
    this.#jvm = launchJvm([java, ...flags, ...main], { cwd: this.dataDir, log: this.log, appends: audits });
    return this.#jvm;
  }
}

function assignments(values: PropertyValues): string[] {
  return Object.entries(values).map(([key, value]) => `${key}=${value}`);
}
