import type { Command } from 'commander';
import type { EnsembleServers } from '@/lib/admin/ensemble';
import { describeError, isZoodeckError } from '@/lib/model/errors/library';
import type { Connection, ConnectionOptions } from '@/lib/zk';
import { addCredentialOptions, type CredentialOptions, readCredentials } from './credential-options';
import { maxRequestBytesOption, sessionTimeoutOption, zkOption } from './options';
import { printNotice } from './output';

export interface ClusterCommandOptions extends CredentialOptions {
  zk: string;
  sessionTimeout: number;
  maxRequestBytes: number;
  readOnly?: boolean;
  allowReadOnlyServer?: boolean;
}

/** Adds a command that talks to a cluster, with the options that they all take. */
export function clusterCommand(parent: Command, nameAndArguments: string, description: string): Command {
  const command = parent
    .command(nameAndArguments)
    .description(description)
    .addOption(zkOption())
    .addOption(sessionTimeoutOption())
    .addOption(maxRequestBytesOption())
    .option('--read-only', 'refuse to write anything')
    .option('--allow-read-only-server', 'without a quorum, read from a server in read-only mode');
  return addCredentialOptions(command);
}

export async function connectionOptions(options: ClusterCommandOptions): Promise<ConnectionOptions> {
  const { sessionTimeout, maxRequestBytes, readOnly, allowReadOnlyServer } = options;
  return { sessionTimeout, maxRequestBytes, readOnly, allowReadOnlyServer, ...(await readCredentials(options)) };
}

export async function discoverMembers(servers: EnsembleServers, zk?: Connection): Promise<void> {
  await servers.discover(zk).catch((error: unknown) => {
    if (!isZoodeckError(error)) throw error;
    printNotice(`Only the given servers are asked, as the members could not be read. ${error.message}`);
  });
}

/** Opens a connection for `work` and closes it afterwards. Its first call fails within seconds if nobody answers. */
export async function withConnection<Result>(
  options: ClusterCommandOptions,
  work: (zk: Connection, settings: ConnectionOptions) => Promise<Result>,
): Promise<Result> {
  const { openConnection } = await import('@/lib/sdk/write-policy');
  const settings = await connectionOptions(options);
  const zk = openConnection(options.zk, settings);
  zk.onState((state, { isOnReadOnlyServer }) => {
    if (state === 'connected' && isOnReadOnlyServer)
      printNotice(describeError({ code: 'SERVER_READ_ONLY', details: { variant: 'reading' } }));
  });
  try {
    return await work(zk, settings);
  } finally {
    await zk.close();
  }
}
