import { isDeepStrictEqual } from 'node:util';
import { watchNodeAndAcl } from '@/lib/admin/tree/watch-node-and-acl';
import type { Source } from '@/lib/live';
import { ignore, ZoodeckError } from '@/lib/model/errors';
import { joinPath, nameOf, parentOf } from '@/lib/model/paths';
import { sortNames } from '@/lib/model/tree/natural-order';
import { followInBackground } from '@/lib/sdk/follow-in-background';
import { type CachedSubtree, SubtreeCache, type WatchableTree } from '@/lib/zk';
import { withConnection } from '../cluster-command';
import { followUntilInterrupted } from '../follow-until-interrupted';
import { type TreeCommandOptions, withTree } from '../history/files-options';
import { printJson, printLines, printNotice, writeStdout } from '../output';
import type { DecodeOptions } from './decoded-output';

const LINE_FEED = 0x0a;

interface LsOutput {
  lines: string[];
  /** Nodes whose children cannot be listed. */
  denied: string[];
}

export function printChildren(
  path: string,
  options: PrintOrWatchOptions & { recursive?: boolean; json?: boolean },
): Promise<void> {
  return printOrWatch(path, options, {
    source: (zk) => (options.recursive ? subtreeSource(zk, path) : childrenSource(zk, path)),
    async print({ lines, denied }, isFirst) {
      await (options.json ? printJson(lines) : printLines(isFirst ? lines : ['', ...lines]));
      for (const hidden of denied) printNotice(`The ACL of ${hidden} hides what is below it.`);
    },
  });
}

function childrenSource(zk: WatchableTree, path: string): Source<LsOutput> {
  return {
    watch: (invalidate) => watchNodeAndAcl(zk, path, invalidate),
    read: async () => ({ lines: sortNames((await zk.getChildren(path)).children), denied: [] }),
  };
}

function subtreeSource(zk: WatchableTree, root: string): Source<LsOutput> {
  const cache = new SubtreeCache(zk, root, { statsOnly: true });
  return {
    watch: (invalidate) => cache.watch(invalidate),
    async read() {
      const nodes = await cache.read();
      if (nodes.size === 0) throw new ZoodeckError('NO_NODE', { path: root });
      const denied = [...nodes].flatMap(([path, node]) => ('error' in node ? [path] : []));
      if (denied.includes(root)) throw new ZoodeckError('NO_AUTH', { path: root });
      return { lines: inTreeOrder(nodes, root), denied };
    },
  };
}

/** Each node, then all that is below it. */
function inTreeOrder(nodes: CachedSubtree, root: string): string[] {
  const children = new Map([...nodes.keys()].map((path): [string, string[]] => [path, []]));
  for (const path of nodes.keys()) if (path !== root) children.get(parentOf(path))?.push(nameOf(path));
  const ordered: string[] = [];
  const pending = [root];
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    ordered.push(path);
    for (const name of sortNames(children.get(path) ?? []).reverse()) pending.push(joinPath(path, name));
  }
  return ordered;
}

export async function printNodeData(path: string, options: PrintOrWatchOptions & DecodeOptions): Promise<void> {
  const printBytes = (data: Buffer) =>
    writeStdout(options.watch && data.at(-1) !== LINE_FEED ? Buffer.concat([data, Buffer.of(LINE_FEED)]) : data);
  const decodes = (options.decode ?? options.proto ?? options.protoPath ?? options.type) !== undefined;
  const print = decodes ? (await import('./decoded-output')).createDecodedPrinter(path, options) : printBytes;
  return printOrWatch<Buffer>(path, options, {
    source: (zk) => ({
      watch: (invalidate) => watchNodeAndAcl(zk, path, invalidate),
      read: async () => (await zk.getData(path)).data ?? Buffer.alloc(0),
    }),
    print,
  });
}

export function printNodeStat(path: string, options: TreeCommandOptions & { json?: boolean }): Promise<void> {
  return withTree(options, async (zk) => {
    const [, found] = await Promise.all([zk.sync(), zk.exists(path)]);
    if (!found) throw new ZoodeckError('NO_NODE', { path });
    if (options.json) return printJson(found);
    // zkCli's names, in its order.
    const fields = {
      cZxid: found.czxid,
      ctime: new Date(found.ctime).toISOString(),
      mZxid: found.mzxid,
      mtime: new Date(found.mtime).toISOString(),
      pZxid: found.pzxid,
      cversion: found.cversion,
      dataVersion: found.version,
      aclVersion: found.aversion,
      ephemeralOwner: found.ephemeralOwner ?? '0x0',
      dataLength: found.dataLength,
      numChildren: found.numChildren,
    };
    await printLines(Object.entries(fields).map(([name, value]) => `${name} = ${value}`));
  });
}

interface PrintOrWatchOptions extends TreeCommandOptions {
  watch?: boolean;
}

interface NodePrinter<State> {
  /** Its `read` fails with NO_NODE while the node is missing. */
  source(tree: WatchableTree): Source<State>;
  print(state: State, isFirst: boolean): Promise<void>;
}

/** Prints a view of a node once or, with `watch`, whenever it differs. A slow reader skips states. */
function printOrWatch<State>(path: string, options: PrintOrWatchOptions, printer: NodePrinter<State>): Promise<void> {
  if (!options.watch) {
    return withTree(options, async (tree) => {
      await tree.sync();
      await printer.print(await printer.source(tree).read(), true);
    });
  }

  return withConnection(options, async (zk) => {
    const source = printer.source(zk);
    await zk.sync();

    let isFirst = true;
    let shown: State | undefined;
    async function read() {
      const state = await source.read().catch(ignore('NO_NODE'));
      if (state === undefined && isFirst) throw new ZoodeckError('NO_NODE', { path });
      if (isDeepStrictEqual(state, shown)) return;
      if (state === undefined) printNotice(`${path} was deleted. Waiting for it to return.`);
      else await printer.print(state, isFirst);
      [shown, isFirst] = [state, false];
    }

    await followUntilInterrupted(zk, ({ signal, fail }) =>
      followInBackground(zk, { watch: (invalidate) => source.watch(invalidate), read }, { signal, onError: fail }),
    );
  });
}
