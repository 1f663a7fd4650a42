/** Which keys look as if they hold a secret. It goes by whole words, so `keyspace` and `tokenizer` do not. */

/** An operator's own patterns. They match in either case, and `*` stands for anything. */
export interface KeyRules {
  mask: readonly string[];
  except: readonly string[];
}

/** The last of several capitals may begin the next word, as in `APIKey`, or not, as in `APIkey`. */
const WORD_SPLITS = [/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+/gu, /\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+/gu];
const KEY_KINDS = 'private|api|access|secret|signing|encrypt|encryption|master|license|app|ssh|account|shared|hmac|aes';

/** Of words joined by spaces. A word may end in one of the long ones, as `PGPASSWORD` and `clientsecret` do. */
const SECRET = new RegExp(
  [
    '(?:(?:pass|\\bpass )(?:word|wd|phrase)|secret|token|credential)s?\\b',
    'pwd\\b',
    `\\b(?:${KEY_KINDS}) ?keys?\\b`,
    '(?:\\b|store|key|require)pass$',
    '\\bauthorization$',
    '密码|密钥|口令|令牌',
  ].join('|'),
);

/** A last word that makes the key a setting about a secret, as in `token.ttl`. */
const ABOUT = new Set(
  `ttl timeout expiry expiration expire expires lifetime validity interval age seconds minutes hours days ms millis
  length size count limit rate attempts enabled disabled required policy encoder algorithm type provider class service
  url uri endpoint host port path file location dir header name user username issuer audience prefix`.split(/\s+/),
);

/** Whatever `SECRET` matches has one of these. Most keys have none, and splitting them would be most of masking's cost. */
const HINT = /pass|pwd|secret|token|credential|key|authorization|密码|密钥|口令|令牌/;

function looksSecret(key: string): boolean {
  if (!HINT.test(key.toLowerCase())) return false;
  const readings = WORD_SPLITS.map((split) => (key.match(split) ?? []).join(' ').toLowerCase());
  const isAbout = (words: string) => ABOUT.has(words.slice(words.lastIndexOf(' ') + 1));
  return !readings.some(isAbout) && readings.some((words) => SECRET.test(words));
}

export function secretKeyTest({ mask, except }: KeyRules = { mask: [], except: [] }): (key: string) => boolean {
  const maskAtAnyDepth = mask.flatMap((pattern) => [pattern, `*.${pattern}`]);
  return (key) => {
    const matches = (pattern: string) => matchesPattern(key.toLowerCase(), pattern.toLowerCase());
    return !except.some(matches) && (maskAtAnyDepth.some(matches) || looksSecret(key));
  };
}

/** Not by a regular expression, which would backtrack over a long key. */
function matchesPattern(key: string, pattern: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return key === first;
  let at = first.length;
  for (const piece of pieces) {
    const found = key.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return key.startsWith(first) && key.endsWith(last) && at <= key.length - last.length;
}
