/**
 * The least that serves a config file: the three requests that the dashboard sends to ZooKeeper, and the values as JSON.
 * It has no token, role, masking or revision. Its arguments are a connect string and the file's name. It prints its origin.
 */
import { createServer } from 'node:http';
import { DEFAULT_CONFIG_ROOT, locateConfigFile } from '@/lib/model/config/locations';
import { joinPath } from '@/lib/model/paths';
import { openConnection } from '@/lib/sdk/write-policy';
import { listen } from '@/server/http/listen';

const [hosts = '', name = ''] = process.argv.slice(2);
const zk = openConnection(hosts);
const { path, history } = locateConfigFile({ path: DEFAULT_CONFIG_ROOT, layout: 'per-key' }, name);

// The dashboard knows the keys and their sizes from its watch.
const { children: keys, stat } = await zk.getChildren(path);
const keyReads = keys.map(async (key) => {
  const node = joinPath(path, key);
  return { type: 'data', path: node, knownSize: (await zk.getData(node)).stat } as const;
});
const reads = [
  ...(await Promise.all(keyReads)),
  { type: 'children', path, knownSize: stat },
  { type: 'data', path, knownSize: stat },
] as const;

const decoder = new TextDecoder();
const server = createServer(async (_, response) => {
  await zk.sync();
  const nodes = await zk.multiRead(reads);
  await zk.exists(history);
  const values: Record<string, string> = {};
  for (const [index, key] of keys.entries()) {
    const node = nodes[index];
    if (node && 'data' in node) values[key] = decoder.decode(node.data ?? undefined);
  }
  response.setHeader('content-type', 'application/json').end(JSON.stringify({ values }));
});
console.log(`http://127.0.0.1:${await listen(server, { host: '127.0.0.1', port: 0 })}`);
