import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** The network to the server of a loopback `url`, for any protocol. `url` in the result leads through it. */
export async function startRelay(url: string) {
  const target = new URL(url);
  const sockets = new Set<Socket>();
  let mode: 'passing' | 'refusing' | 'silent' = 'passing';
  const pass = (from: Socket, to: Socket) => {
    sockets.add(from);
    from.on('error', () => {}).on('data', (chunk) => mode === 'passing' && to.write(chunk));
    from.on('close', () => mode === 'passing' && to.destroy());
  };
  const listener = createServer({ noDelay: true }, (client) => {
    if (mode === 'refusing') return void client.destroy();
    const server = connect({ host: '127.0.0.1', port: Number(target.port), noDelay: true });
    pass(client, server);
    pass(server, client);
  });
  const cutAnd = (next: typeof mode) => {
    mode = next;
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    cutAnd('refusing');
    listener.close();
  });
  return {
    url: Object.assign(new URL(url), { port: (listener.address() as AddressInfo).port }).href,
    /** Breaks the present connections, and every new one until `heal`. */
    refuse: () => cutAnd('refusing'),
    /** Keeps connections open and accepts new ones, but passes nothing until `heal`. */
    silence() {
      mode = 'silent';
    },
    heal: () => cutAnd('passing'),
  };
}
