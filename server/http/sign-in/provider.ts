import * as openid from 'openid-client';
import { z } from 'zod';

export interface ProviderSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string | undefined;
  label?: string | undefined;
  /** Besides `openid`. */
  scopes: readonly string[];
  nameClaim: string;
  groupsClaim: string;
}

/** What ties the provider's answer to the browser that asked. */
export const checksSchema = z.object({
  expectedState: z.string(),
  expectedNonce: z.string(),
  pkceCodeVerifier: z.string(),
});
type Checks = z.output<typeof checksSchema>;

const TIMEOUT_SECONDS = 10;
/** A discovery is shared for this long, so that strangers cannot make us flood the provider. */
const DISCOVERY_MS = 5000;

const nameClaim = z.string().min(1).max(255);
const groupsClaim = z.union([z.array(z.string()), z.string().transform((group) => [group])]);

/** The provider gave no answer, or a server's error. `fetch` fails with a TypeError. */
export function isOutage(error: Error): boolean {
  if (!(error instanceof openid.ClientError)) return error instanceof TypeError;
  return error.code === 'OAUTH_TIMEOUT' || (error.cause instanceof Response && error.cause.status >= 500);
}

/** An OpenID Connect provider. It is first asked when someone signs in, so it may be down at start-up. */
export class Provider {
  #discovery: { at: number; result: Promise<openid.Configuration> } | undefined;

  constructor(private readonly settings: ProviderSettings) {}

  /** Where to send the browser. */
  async begin(callback: string): Promise<{ url: URL; checks: Checks }> {
    const checks = {
      expectedState: openid.randomState(),
      expectedNonce: openid.randomNonce(),
      pkceCodeVerifier: openid.randomPKCECodeVerifier(),
    };
    const url = openid.buildAuthorizationUrl(await this.#discover(), {
      redirect_uri: callback,
      scope: [...new Set(['openid', ...this.settings.scopes])].join(' '),
      state: checks.expectedState,
      nonce: checks.expectedNonce,
      code_challenge: await openid.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
    });
    return { url, checks };
  }

  /** Who it is, given the address to which the provider sent the browser back. */
  async finish(answer: URL, checks: Checks): Promise<{ name: string; groups: string[] }> {
    const configuration = await this.#discover();
    const tokens = await openid.authorizationCodeGrant(configuration, answer, checks);
    const inToken = z.looseObject({ sub: nameClaim }).parse(tokens.claims());
    // Providers differ in which of the two places holds the claims.
    const isComplete = [this.settings.nameClaim, this.settings.groupsClaim].every((claim) => claim in inToken);
    const inUserInfo =
      !isComplete && configuration.serverMetadata().userinfo_endpoint
        ? await openid.fetchUserInfo(configuration, tokens.access_token, inToken.sub)
        : {};
    const claims = new Map(Object.entries({ ...inUserInfo, ...inToken }));
    return {
      name: nameClaim.catch(inToken.sub).parse(claims.get(this.settings.nameClaim)),
      groups: groupsClaim.catch([]).parse(claims.get(this.settings.groupsClaim)),
    };
  }

  #discover(): Promise<openid.Configuration> {
    if (!this.#discovery || Date.now() - this.#discovery.at > DISCOVERY_MS) {
      const { clientId, clientSecret } = this.settings;
      const issuer = new URL(this.settings.issuer);
      const authentication = clientSecret ? openid.ClientSecretBasic(clientSecret) : openid.None();
      // The settings allow plain HTTP only on loopback.
      const execute = issuer.protocol === 'http:' ? [openid.allowInsecureRequests] : [];
      const result = openid.discovery(issuer, clientId, {}, authentication, { execute, timeout: TIMEOUT_SECONDS });
      this.#discovery = { at: Date.now(), result };
    }
    return this.#discovery.result;
  }
}
