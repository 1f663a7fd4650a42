/** Prepares two versions of a node for a diff, masked or revealed as the present node would be. */
import { z } from 'zod';
import type { UserRights } from '@/lib/model/access';
import type { ShownVersion, VersionPair } from '@/lib/model/version-pair';
import type { RecordsContext } from '../cluster-context';
import { field } from '../schemas/fields';
import { decodeUnmasked } from '../secrets/decode-unmasked';
import { aclSchema, decodedViewSchema } from '../tree/output-schemas';

function versionPairSchema(text: z.ZodString, bytes: typeof field.revealedBytes) {
  const version = z.discriminatedUnion('state', [
    z.object({
      state: z.literal('found'),
      data: bytes.nullable(),
      decoded: decodedViewSchema(text).optional(),
      masked: z.literal(true).optional(),
      acl: aclSchema,
      ephemeralOwner: field.name.optional(),
    }),
    z.object({ state: z.enum(['missing', 'unknown', 'denied']) }),
  ]);
  return z.object({ before: version, after: version });
}

export const maskedVersionsSchema = versionPairSchema(field.alreadyMasked, field.alreadyMaskedBytes);
export const revealedVersionsSchema = versionPairSchema(field.revealed, field.revealedBytes);

export async function maskVersions(
  { masker }: RecordsContext,
  path: string,
  { before, after }: VersionPair,
  rights: UserRights,
): Promise<VersionPair> {
  async function mask(version: ShownVersion): Promise<ShownVersion> {
    if (version.state !== 'found') return version;
    const acl = version.acl && masker.maskAcl(path, version.acl, rights);
    return { ...version, acl, ...(await masker.maskAndDecode(path, version.data)) };
  }
  return { before: await mask(before), after: await mask(after) };
}

/** Only the data is revealed. The hashes in an ACL stay hidden from all but admins. */
export function revealVersions(
  { masker, connections }: RecordsContext,
  path: string,
  { before, after }: VersionPair,
  rights: UserRights,
): VersionPair {
  function reveal(version: ShownVersion): ShownVersion {
    if (version.state !== 'found') return version;
    const acl = version.acl && masker.maskAcl(path, version.acl, rights);
    return { ...version, acl, decoded: decodeUnmasked(path, version.data, connections.settings.protobuf) };
  }
  return { before: reveal(before), after: reveal(after) };
}
