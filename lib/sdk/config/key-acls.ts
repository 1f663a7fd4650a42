/** The ACLs of a file's keys. ZooKeeper gives one for each request, which would be much of the cost of a save. */
import { type LRU, lru } from 'tiny-lru';
import { isNoEasierToRead } from '../../model/acl';
import type { FileLocation } from '../../model/config/locations';
import type { AclEntry, Stat } from '../../model/node';
import { ignore } from '../../model/problems';
import type { ZooKeeper } from '../../zk';
import type { Snapshot } from './snapshot';

/** Undefined where we may not see it. */
type SeenAcl = readonly AclEntry[] | undefined;

/** The keys that someone who may read the file may not read, each with its ACL. */
export type PrivateKeys = ReadonlyMap<string, SeenAcl>;

type AclStamp = Pick<Stat, 'czxid' | 'ctime' | 'aversion'>;
type KnownAcls = LRU<AclStamp & { acl: SeenAcl }>;

const MAX_KNOWN_ACLS = 20_000;

/** By path, and apart for each client, since what the server shows depends on who asks. */
const knownByClient = new WeakMap<ZooKeeper, KnownAcls>();

export async function readPrivateKeys(
  zk: ZooKeeper,
  file: FileLocation,
  snapshot: Snapshot | null,
): Promise<PrivateKeys> {
  const found = new Map<string, SeenAcl>();
  if (!snapshot) return found;

  const keyNodes = [...snapshot.paths].flatMap(([key, paths]) =>
    paths.map((path) => ({ key, path, stat: snapshot.nodes.get(path)?.stat })),
  );
  const [fileAcl, acls] = await Promise.all([readAcl(zk, file.path), aclsOf(zk, keyNodes)]);
  keyNodes.forEach(({ key, stat }, index) => {
    const acl = acls[index];
    if (!acl || !fileAcl || !stat || !isNoEasierToRead(fileAcl, acl)) found.set(key, acl);
  });
  return found;
}

/** Asks only about the nodes that are new to this client, or whose stat shows that their ACL has been set since. */
function aclsOf(zk: ZooKeeper, nodes: readonly { path: string; stat: Stat | undefined }[]): Promise<SeenAcl[]> {
  const known: KnownAcls = knownByClient.get(zk) ?? lru(MAX_KNOWN_ACLS);
  knownByClient.set(zk, known);
  return Promise.all(
    nodes.map(async ({ path, stat }) => {
      const last = known.get(path);
      if (last && stat && isSameStamp(last, stat)) return last.acl;
      const acl = await readAcl(zk, path);
      if (stat) known.set(path, { czxid: stat.czxid, ctime: stat.ctime, aversion: stat.aversion, acl });
      return acl;
    }),
  );
}

/** With the time, because a cluster that was wiped gives its zxids out again. */
function isSameStamp(a: AclStamp, b: AclStamp): boolean {
  return a.czxid === b.czxid && a.ctime === b.ctime && a.aversion === b.aversion;
}

async function readAcl(zk: ZooKeeper, path: string): Promise<SeenAcl> {
  return (await zk.getAcl(path).catch(ignore('NO_AUTH', 'NO_NODE')))?.acl;
}
