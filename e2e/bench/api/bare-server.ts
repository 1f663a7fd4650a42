/**
 * The least that serves a config file: the library's read, as JSON, with no token, role or masking. Its arguments are a
 * connect string and the file's name. It prints its origin.
 */
import { createServer } from 'node:http';
import { createConfig } from '@/lib/sdk/config';
import { openConnection } from '@/lib/sdk/write-policy';
import { listen } from '@/server/http/listen';

const [hosts = '', name = ''] = process.argv.slice(2);
const config = createConfig(openConnection(hosts));
const server = createServer(async (_, response) => {
  const values = Object.fromEntries((await config.get(name))?.entries.map(({ key, value }) => [key, value]) ?? []);
  response.setHeader('content-type', 'application/json').end(JSON.stringify({ values }));
});
console.log(`http://127.0.0.1:${await listen(server, { host: '127.0.0.1', port: 0 })}`);
