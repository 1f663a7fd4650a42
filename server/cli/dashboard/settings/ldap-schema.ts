import { X509Certificate } from 'node:crypto';
import { FilterParser } from 'ldapts';
import { z } from 'zod';
import { fillFilter } from '@/server/http/sign-in/ldap/names';
import { checkedTextField, integerField, type secretField } from './field-schemas';

const URL_PATTERN = /^ldaps?:\/\/([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?\/?$/;
const LOOPBACK_URL = /^ldap:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?\/?$/;
const GROUP_FILTER = '(|(member={dn})(uniqueMember={dn})(memberUid={name}))';

const dnField = z.string().regex(/^[\w.-]+ *=./, 'Write a distinguished name, such as "ou=people,dc=example,dc=com".');
const attributeField = z.string().regex(/^[a-z][a-z\d-]*$/i, 'Write the name of one attribute, such as uid.');

/** A filter without a placeholder would give every user the same entries. */
function filterField(placeholder: RegExp, example: string) {
  const check = (filter: string) => {
    if (!placeholder.test(filter)) throw new Error('It has no placeholder.');
    // The parser would supply a missing parenthesis, perhaps in the wrong place.
    if (filter.split('(').length !== filter.split(')').length) throw new Error('A parenthesis is missing.');
    FilterParser.parseString(fillFilter(filter, { name: 'name', dn: 'cn=name' }));
  };
  return checkedTextField(check, `Write an LDAP filter with a placeholder for the user, such as "${example}".`);
}

export function ldapSchema(secret: ReturnType<typeof secretField>) {
  return z
    .strictObject({
      url: z
        .string()
        .refine(
          (url) => URL_PATTERN.test(url) && URL.canParse(url),
          'Write ldaps://HOST[:PORT] or ldap://HOST[:PORT].',
        ),
      startTls: z.boolean().default(true),
      ca: secret
        .pipe(checkedTextField((pem) => new X509Certificate(pem), 'It is not a certificate in PEM format.'))
        .optional(),
      timeout: integerField(1, 60_000).default(5000),
      // Active Directory also takes `name@domain` here, so it need not be a DN.
      bind: z
        .strictObject({ dn: z.string().regex(/[=@\\]/, 'Write the account’s distinguished name.'), password: secret })
        .optional(),
      users: z
        .strictObject({
          base: dnField,
          filter: filterField(/\{name\}/, '(uid={name})').optional(),
          nameAttribute: attributeField.default('uid'),
        })
        .transform((users) => ({ ...users, filter: users.filter ?? `(${users.nameAttribute}={name})` })),
      groups: z
        .strictObject({
          base: dnField,
          from: z.enum(['search', 'memberOf']).default('search'),
          filter: filterField(/\{(name|dn)\}/, '(member={dn})').optional(),
          nameAttribute: attributeField.optional(),
        })
        .refine(
          ({ from, filter, nameAttribute }) => from === 'search' || !(filter || nameAttribute),
          'filter and nameAttribute apply only to a search, so leave them out with from: memberOf.',
        )
        .transform(({ filter = GROUP_FILTER, nameAttribute = 'cn', ...rest }) => ({ ...rest, filter, nameAttribute })),
    })
    .refine(({ url, startTls }) => startTls || !url.startsWith('ldap:') || LOOPBACK_URL.test(url), {
      path: ['startTls'],
      error: 'Passwords would cross the network unencrypted. It can be off only for localhost, 127.0.0.1 or [::1].',
    });
}
