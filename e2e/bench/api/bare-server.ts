/**
 * The least that serves a config file: the library's read, as JSON, with no token, role or masking. Its arguments are a
 * connect string and the file's name. It prints its origin.
 */
import { createServer } from 'node:http';
import { DEFAULT_CONFIG_ROOT, locateConfigFile } from '@/lib/model/config/locations';
import { type FileSnapshot, readSnapshot } from '@/lib/sdk/config/file-snapshot';
import { openConnection } from '@/lib/sdk/write-policy';
import { listen } from '@/server/http/listen';

const [hosts = '', name = ''] = process.argv.slice(2);
const zk = openConnection(hosts);
const location = locateConfigFile({ path: DEFAULT_CONFIG_ROOT, layout: 'per-key' }, name);
let last: FileSnapshot | null = null;

const server = createServer(async (_, response) => {
  await zk.sync();
  // Knowing the file's keys saves a request, and the dashboard knows them.
  last = await readSnapshot(zk, location, { expected: last?.nodes });
  const values = Object.fromEntries(last?.file.entries.map(({ key, value }) => [key, value]) ?? []);
  response.setHeader('content-type', 'application/json').end(JSON.stringify({ values }));
});
console.log(`http://127.0.0.1:${await listen(server, { host: '127.0.0.1', port: 0 })}`);
