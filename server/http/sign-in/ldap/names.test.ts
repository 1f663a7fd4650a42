import { expect, test } from 'vitest';
import { fillFilter, nameBelow } from './names';

test('a name stays one value of its filter', () => {
  expect(fillFilter('(|(uid={name})(member={dn}))', { name: '*)(a=\\{dn}$&', dn: 'cn=a\\,b' })).toBe(
    '(|(uid=\\2a\\29\\28a=\\5c{dn}$&)(member=cn=a\\5c,b))',
  );
});

test.each([
  ['cn=ops,ou=groups,dc=example', 'ops'],
  ['CN=Ops Team,OU=Europe,OU=Groups,DC=Example', 'Ops Team'],
  ['cn=R\\2C D \\E8\\BF\\90\\E7\\BB\\B4,ou=groups,dc=example', 'R, D 运维'],
  ['cn=a\\,b\\\\,ou=groups,dc=example', 'a,b\\'],
  ['cn=ops,ou=other,dc=example', undefined],
  ['cn=ops,ou=mine\\,ou=groups,dc=example', undefined],
  ['ou=groups,dc=example', undefined],
])('the group of %s is %s', (dn, name) => {
  expect(nameBelow('ou=groups, dc=example', dn)).toBe(name);
});
