/** The nodes that make a member known, beside its slot. */
import type { AclEntry } from '../../model/node';
import { ignore } from '../../model/problems';
import { folderOf } from '../../model/slots';
import type { Session } from '../../zk';
import { encodeIdentity } from '../lease/identity';
import { recipeAcl } from '../recipe-acl';
import { groupPath, memberPath, signpostPath } from './layout';
import type { Member } from './member';

/** Safe to repeat. Gives the ACL that the group's members and slots take. */
export async function enrol(session: Session, { prefix, label, ownCount }: Member): Promise<AclEntry[]> {
  if (folderOf(prefix) !== '/') {
    // Only a convenience for dashboards, so a cluster that forbids it loses nothing else.
    await createFolder(session, signpostPath(prefix), Buffer.alloc(0)).catch(ignore('NODE_EXISTS', 'NO_AUTH'));
  }
  const { leaf: acl } = await recipeAcl(session, groupPath(prefix));
  await session
    .create(memberPath(prefix, session.id), encodeIdentity(label, { count: ownCount }), { mode: 'ephemeral', acl })
    .catch(ignore('NODE_EXISTS', 'NO_NODE'));
  return acl;
}

export async function createFolder(session: Session, path: string, data: Buffer): Promise<void> {
  const { folder } = await recipeAcl(session, path);
  await session.create(path, data, { acl: folder, parents: 'persistent', parentAcl: folder });
}
