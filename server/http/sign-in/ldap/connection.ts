import { connect, type Socket } from 'node:net';
import { connect as connectWithTls } from 'node:tls';
import { Client } from 'ldapts';

export interface LdapServer {
  url: string;
  /** Whether an `ldap://` connection is upgraded. */
  startTls: boolean;
  /** The authorities to trust, in PEM, in place of Node's own. */
  ca?: string | undefined;
  timeout: number;
}

/** Runs `work` on a connection of its own. The timeout covers all of it, the TLS handshake included. */
export async function withLdapConnection<Result>(
  { url, startTls, ca, timeout }: LdapServer,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const { protocol, hostname } = new URL(url);
  const host = hostname.replace(/^\[|\]$/g, '');
  // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn the check off.
  const tls = { host, ca, rejectUnauthorized: true };
  const isLdaps = protocol === 'ldaps:';
  let socket: Socket | undefined;

  /** The client would replace a lost connection by itself, and then send a password without StartTLS. */
  function connectOnce(port: number): Socket {
    if (socket) throw new Error('The directory closed the connection');
    socket = isLdaps ? connectWithTls({ ...tls, port }) : connect({ host, port });
    return socket;
  }

  const client = new Client({
    url,
    [isLdaps ? 'createSecureConnection' : 'createConnection']: connectOnce,
  });
  async function run(): Promise<Result> {
    if (startTls && !isLdaps) await client.startTLS(tls);
    const result = await work(client);
    await client.unbind().catch(() => {});
    return result;
  }

  let timer: NodeJS.Timeout | undefined;
  const timedOut = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, timeout, new Error(`The directory did not answer within ${timeout} ms`));
  });
  try {
    return await Promise.race([run(), timedOut]);
  } finally {
    clearTimeout(timer);
    socket?.destroy();
  }
}
