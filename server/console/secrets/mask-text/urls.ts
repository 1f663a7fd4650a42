/** Secrets that are recognised by their position, such as in a URL. No pattern reads on past the start of its next match, so all are linear. */
import { type MaskingPolicy, maskWholeValue } from './masking-policy';

/** What an API token of Zoodeck begins with. */
export const TOKEN_PREFIX = 'zdk_';

/** Each has two groups: what comes before the secret, and the secret. */
const CREDENTIAL_PATTERNS = [
  // scheme://user:password@host
  /(:\/\/[^\s:/"<>[]*:)([^\s/"<>]+)(?=@)/g,
  // The same with a bare slash in the password, unless it reads as a port and a path.
  /(:\/\/[^\s:/@"<>[]*:)(?![\d$]|[^\s/]*@)([^\s@"<>]{1,256})(?=@)/g,
  /(jdbc\\?:oracle\\?:\w+\\?:[^\s/@:]+\/)([^\s@]{1,256})(?=@)/gi,
  // Whoever has the address of a chat's webhook can post there.
  /(hooks\.slack\.com\/[a-z]{1,20}\/|discord(?:app)?\.com\/api\/webhooks\/|\/bot\/v2\/hook\/|\/webhook\/send\?key\\?=)([\w/-]+)/g,
  new RegExp(`(${TOKEN_PREFIX})([0-9a-f]{8,})`, 'g'),
  // Go's MySQL driver.
  /(\w:)([^\s:]{1,256})(?=@(?:tcp|unix)\()/g,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*)((?:[^-]|-(?!----))[^-]*(?:-(?!----)[^-]*)*)/g,
  // Solr's hash of a password and its salt, whose key is a user's name.
  /(")([A-Za-z\d+/]{43}= [A-Za-z\d+/]{43}=)/g,
];

/** The private parts of a JSON Web Key, whose names are too short to mean anything elsewhere. */
const WEB_KEY_PART = /("(?:[kdpq]|d[pq]|qi)"\s{0,9}:\s{0,9}")([\w+/=-]+)/g;

/** Views show only the start of a long text, which may end within the password. */
const TRUNCATED_URL_PASSWORD = /(:\/\/[^\s:/@"<>[]*:)(?![\d${%])([^\s/@"<>]+)$/;
const MIN_TRUNCATED_LENGTH = 100;

export function maskUrls(text: string, masking: MaskingPolicy): string {
  const patterns = [...CREDENTIAL_PATTERNS];
  if (text.length >= MIN_TRUNCATED_LENGTH) patterns.push(TRUNCATED_URL_PASSWORD);
  if (text.includes('"kty"')) patterns.push(WEB_KEY_PART);
  const hide = (_: string, before: string, secret: string) => before + maskWholeValue(secret, masking);
  return maskEncodedUrls(
    patterns.reduce((masked, pattern) => masked.replace(pattern, hide), text),
    masking,
  );
}

const ENCODED_URL = /%3A%2F%2F[^\s/"<>]*/gi;
const ENCODED_PASSWORD = /^(%3A%2F%2F(?:(?!%3A|%2F).)*%3A)((?:(?!%2F).)+)(?=%40)/i;
/** `%25` comes in where one URL is a parameter of another. */
const ENCODED_KEY = /%(?:25)?(?:3F|26|3B)([\w.-]+)%(?:25)?3D/gi;

export function hasEncodedUrl(text: string): boolean {
  return text.includes('%') && /%3A%2F%2F/i.test(text);
}

/** URLs that are percent-encoded whole, as in the names of Dubbo's nodes. All else in them keeps its spelling. */
export function maskEncodedUrls(text: string, masking: MaskingPolicy): string {
  const maskParameter = (parameter: string) => {
    const found = [...parameter.matchAll(ENCODED_KEY)].find(([, key = '']) => masking.isSecret(key));
    if (!found) return parameter;
    const start = found.index + found[0].length;
    return parameter.slice(0, start) + maskWholeValue(parameter.slice(start), masking);
  };
  return text.replace(ENCODED_URL, (url) =>
    url
      .replace(ENCODED_PASSWORD, (_, before: string, secret: string) => before + maskWholeValue(secret, masking))
      .split(/(?=%26)/)
      .map(maskParameter)
      .join(''),
  );
}
