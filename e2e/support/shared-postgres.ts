/** Vitest's global set-up: one PostgreSQL server for the whole run, which starts only if a test asks for a database. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { TestProject } from 'vitest/node';
import { startPostgres } from './postgres';

declare module 'vitest' {
  interface ProvidedContext {
    /** A request to this address is answered with the URL of a new database. */
    postgresProvider: string;
  }
}

export default async function setup(project: TestProject) {
  let postgres: ReturnType<typeof startPostgres> | undefined;
  const provider = createServer(async (_request, response) => {
    // A connection that is kept could time out just as it is used again.
    response.setHeader('Connection', 'close');
    try {
      postgres ??= startPostgres();
      response.end(await (await postgres).newDatabase());
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  project.provide('postgresProvider', `http://127.0.0.1:${(provider.address() as AddressInfo).port}`);
  return async () => {
    provider.close();
    await (await postgres?.catch(() => undefined))?.dispose();
  };
}
