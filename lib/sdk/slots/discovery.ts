import { joinPath } from '../../model/paths';
import { ignore } from '../../model/problems';
import { folderOf, MAX_SLOTS } from '../../model/slots';
import type { ZooKeeper } from '../../zk';
import { prefixOfGroup, prefixOfSignpost, SIGNPOSTS, slotPath, slotsAmong } from './layout';

/** The Java program's group, which is one whatever its nodes look like. */
const JAVA_PREFIX = '/zk.service.node';
/** The end of `/10.0.0.7` or `/web:80`, without the last number. */
const ADDRESS_PREFIX = /(\d\.|:)$/;

/**
 * The prefixes that may be groups, each with the indexes of its nodes: those `named`, those that a signpost leads to,
 * and those directly under `/` with a group node or an ephemeral slot. The tree is never walked. The indexes are
 * undefined in a folder that may not be listed.
 */
export async function discoverGroups(
  zk: ZooKeeper,
  named: Iterable<string>,
): Promise<Map<string, number[] | undefined>> {
  const childrenOf = async (path: string) => (await zk.getChildren(path).catch(ignore('NO_NODE')))?.children ?? [];

  // A root that we may not list is a failure: it must not look like a cluster with no groups.
  const [rootChildren, signposts = []] = await Promise.all([
    childrenOf('/'),
    childrenOf(SIGNPOSTS).catch(ignore('NO_AUTH')),
  ]);
  const prefixes = new Set([
    JAVA_PREFIX,
    ...named,
    ...signposts.flatMap((name) => prefixOfSignpost(name) ?? []),
    ...rootChildren.flatMap((name) => prefixOfGroup(joinPath('/', name)) ?? []),
  ]);

  const indexes = slotsAmong('/', rootChildren);
  const strangers = [...indexes].filter(([prefix]) => !prefixes.has(prefix) && !ADDRESS_PREFIX.test(prefix));
  const folders = [...new Set([...prefixes].map(folderOf))].filter((folder) => folder !== '/');
  const denied = new Set<string>();
  await Promise.all([
    ...strangers.map(async ([prefix, found]) => {
      if (await hasEphemeralSlot(zk, prefix, found)) prefixes.add(prefix);
    }),
    ...folders.map(async (folder) => {
      const children = await childrenOf(folder).catch(ignore('NO_AUTH'));
      if (!children) denied.add(folder);
      for (const [prefix, found] of slotsAmong(folder, children ?? [])) indexes.set(prefix, found);
    }),
  ]);
  const indexesOf = (prefix: string) => (denied.has(folderOf(prefix)) ? undefined : (indexes.get(prefix) ?? []));
  return new Map([...prefixes].sort().map((prefix) => [prefix, indexesOf(prefix)]));
}

async function hasEphemeralSlot(zk: ZooKeeper, prefix: string, indexes: readonly number[]): Promise<boolean> {
  const stats = await Promise.all(
    indexes
      .filter((index) => index < MAX_SLOTS)
      .map((index) => zk.exists(slotPath(prefix, index)).catch(ignore('NO_AUTH'))),
  );
  return stats.some((stat) => stat?.ephemeralOwner);
}
