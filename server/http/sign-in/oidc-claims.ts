/** Who a user is, by the claims that an OpenID Connect provider has sent. */
import { z } from 'zod';
import { isRecord } from '@/lib/model/live/patch';

export type Claims = Record<string, unknown>;

export interface ClaimSources {
  idToken: Claims & { sub: string };
  userInfo?: Claims | undefined;
  accessToken?: Claims | undefined;
}

export interface ClaimSettings {
  nameClaim: string;
  groupsClaim: string;
}

export interface OidcProfile {
  subject: string;
  name: string;
  groups: string[];
  /** The provider left the groups out because there are too many, as Entra ID does past 200. */
  hasGroupOverage: boolean;
  /** In lower case. `domain` is set only where the address shows that the user belongs to it. */
  email: { address: string; isVerified: boolean; domain: string | undefined } | undefined;
  /** The names of all the claims that came, for the log. */
  claimNames: string[];
}

export const userNameSchema = z.string().min(1).max(255);
const groupsSchema = z.union([z.array(z.string()), z.string().transform((group) => [group])]);
const emailSchema = z.string().max(254).includes('@');

const GOOGLE = 'https://accounts.google.com';

export function profileFromClaims(
  { idToken, userInfo = {}, accessToken = {} }: ClaimSources,
  settings: ClaimSettings,
): OidcProfile {
  const find = (name: string, ...sources: Claims[]) =>
    sources.map((claims) => claimAt(claims, name)).find((value) => value !== undefined);
  const groups = find(settings.groupsClaim, idToken, userInfo, accessToken);
  // `email_verified` counts only for the address in the same set of claims.
  const emails = [idToken, userInfo].flatMap((claims) => emailIn(claims, idToken) ?? []);
  const email = emails.find(({ isVerified }) => isVerified) ?? emails[0];
  const otherName = email?.isVerified ? email.address : idToken.sub;
  return {
    subject: idToken.sub,
    name: userNameSchema.catch(otherName).parse(find(settings.nameClaim, idToken, userInfo)),
    groups: groupsSchema.catch([]).parse(groups),
    hasGroupOverage: groups === undefined && Boolean(find('_claim_names.groups', idToken) ?? idToken.hasgroups),
    email,
    claimNames: [...new Set([idToken, userInfo, accessToken].flatMap((claims) => claimNamesIn(claims)))].sort(),
  };
}

/** A dot leads into an object, as in `realm_access.roles`, or is part of a name, as in `https://example.com/roles`. */
export function claimAt(claims: unknown, name: string): unknown {
  if (!isRecord(claims)) return undefined;
  if (Object.hasOwn(claims, name)) return claims[name];
  return Object.keys(claims)
    .filter((key) => name.startsWith(`${key}.`))
    .map((key) => claimAt(claims[key], name.slice(key.length + 1)))
    .find((value) => value !== undefined);
}

/** Changes only A to Z. `toLowerCase` would also turn the Kelvin sign into a `k`, and so one address into another. */
export function lowerCaseEmail(address: string): string {
  return address.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

function emailIn(claims: Claims, { iss, hd }: Claims): OidcProfile['email'] {
  const written = emailSchema.safeParse(claims.email).data;
  if (written === undefined) return undefined;
  const address = lowerCaseEmail(written);
  // Cognito sends `email_verified` as a string. Entra ID has a claim of its own, for an address in a domain that its tenant owns.
  const isVerified = [true, 'true'].some((yes) => yes === (claims.email_verified ?? claims.xms_edov));
  // Anyone who once had an address can keep a personal Google account under it. Only a Workspace account has `hd`.
  const isMember = isVerified && (iss !== GOOGLE || hd !== undefined);
  return { address, isVerified, domain: isMember ? address.slice(address.lastIndexOf('@') + 1) : undefined };
}

/** Nested names are joined with dots, as `groupsClaim` takes them. */
function claimNamesIn(claims: Claims, levels = 3): string[] {
  return Object.entries(claims).flatMap(([name, value]) =>
    isRecord(value) && levels > 1 ? claimNamesIn(value, levels - 1).map((inner) => `${name}.${inner}`) : name,
  );
}
