import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';

interface AllowedHosts {
  settings: { current: { hostNames: readonly string[] } };
  publicUrl: URL | undefined;
}

/**
 * Whether a request is addressed to this dashboard and, if a page made it, comes from one of our pages. Another site can
 * point its own host name at our address (DNS rebinding), so a host name must be a known one. An IP address is safe.
 *
 * A proxy may put any name in Host, so with a public URL it is enough to check the Origin. Such a dashboard always has a
 * sign-in, and a page under another name has neither its cookies nor its Origin. Forwarded headers are ignored.
 */
export function hasTrustedHostAndOrigin(
  { host, origin }: IncomingHttpHeaders,
  { settings, publicUrl }: AllowedHosts,
): boolean {
  if (publicUrl && (origin === undefined || origin === publicUrl.origin)) return true;
  if (!host || !URL.canParse(`http://${host}`)) return false;
  const { hostname } = new URL(`http://${host}`);
  const isOurs = isIP(hostname.replace(/^\[|\]$/g, '')) !== 0 || settings.current.hostNames.includes(hostname);
  return isOurs && (origin === undefined || origin === `http://${host}` || origin === `https://${host}`);
}
