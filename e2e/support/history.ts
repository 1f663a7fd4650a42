/** Servers whose snapshots and logs a test reads. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { joinPath } from '@/lib/model/paths';
import type { TreeReader } from '@/lib/zk';
import { startTestServer, type TestServerOptions } from './zookeeper';

/** The `dataDir` of a server from `startTestServer` or `startTestEnsemble`. */
export function filesOf(server: { dataDir: string }): string {
  return join(server.dataDir, 'data');
}

/** A server of its own, with `files` to give to the reader. A write is in them once it has been answered. */
export async function startServerWithFiles(options?: TestServerOptions) {
  const server = await startTestServer(options);
  return Object.assign(server, { files: filesOf(server) });
}

/** The paths of the logs or the snapshots in a `dataDir`, oldest first. */
export function dataFilesIn(files: string, kind: 'log' | 'snapshot'): string[] {
  const zxidOf = (name: string) => BigInt(`0x${name.split('.')[1]}`);
  return readdirSync(join(files, 'version-2'))
    .filter((name) => name.startsWith(`${kind}.`))
    .sort((a, b) => Number(zxidOf(a) - zxidOf(b)))
    .map((name) => join(files, 'version-2', name));
}

/** Every node with its data, its ACL and its whole stat, by path, to compare two trees. */
export async function readWholeTree(tree: TreeReader, path = '/'): Promise<Record<string, unknown>> {
  const nodes: Record<string, unknown> = {};
  async function visit(at: string): Promise<void> {
    const [{ data, stat }, { acl }, { children }] = await Promise.all([
      tree.getData(at),
      tree.getAcl(at),
      tree.getChildren(at),
    ]);
    nodes[at] = { data: data?.toString('latin1') ?? null, stat, acl };
    await Promise.all(children.map((name) => visit(joinPath(at, name))));
  }
  await visit(path);
  return nodes;
}
