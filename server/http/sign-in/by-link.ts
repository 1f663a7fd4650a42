import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { RouteContext } from './route';
import { isSameSecret } from './same-secret';

/** The printed link, which signs its bearer in as `user`. */
export function printedLink(user: string, { sessions, records }: RouteContext) {
  // New at each start, so an old log opens nothing.
  const token = randomBytes(24).toString('base64url');
  return {
    token,
    async redeem(offered: string, response: ServerResponse): Promise<boolean> {
      if (!isSameSecret(offered, token)) return false;
      await sessions.start(response, { via: 'link' });
      records.signedIn(user);
      return true;
    },
  };
}
