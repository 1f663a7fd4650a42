/** Names in LDAP's filters (RFC 4515) and distinguished names (RFC 4514). */
import { Filter } from 'ldapts';

/** Replaces `{name}` and `{dn}`. No value can change the filter's structure. */
export function fillFilter(template: string, values: { name: string; dn?: string }): string {
  return template.replace(/\{(name|dn)\}/g, (_, key: 'name' | 'dn') => Filter.escape(values[key] ?? ''));
}

/** One spelling for the names that a directory takes to be equal. */
export function foldName(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** The value of a DN's first part, such as `ops` in `cn=ops,ou=groups,dc=example`. Undefined unless it is below `base`. */
export function nameBelow(base: string, dn: string): string | undefined {
  const [own, above] = [partsOf(dn), partsOf(base)];
  const folded = (parts: typeof own) => JSON.stringify(parts.map((part) => part.map(foldName)));
  const isBelow = own.length > above.length && folded(own.slice(-above.length)) === folded(above);
  return isBelow ? own[0]?.[1] : undefined;
}

function partsOf(dn: string): [attribute: string, value: string][] {
  return [...dn.matchAll(/([^=,]+)=((?:\\.|[^\\,])*)/gs)].map(([, attribute = '', value = '']) => [
    attribute,
    unescapeValue(value),
  ]);
}

function unescapeValue(value: string): string {
  return value.replace(/((?:\\[\da-f]{2})+)|\\(.)/gis, (_, bytes: string | undefined, character: string) =>
    bytes ? Buffer.from(bytes.replaceAll('\\', ''), 'hex').toString() : character,
  );
}
