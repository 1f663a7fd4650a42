/** These paths are relative to the base path. */
export const SIGN_IN_PATHS = {
  page: '/sign-in',
  password: '/sign-in/password',
  provider: '/sign-in/oidc',
  callback: '/sign-in/oidc/callback',
  signOut: '/sign-out',
} as const;

/** The sign-in methods on offer, which anyone may know. The demo has none, since it needs no sign-in. */
export interface SignInMethods {
  link: boolean;
  password: boolean;
  /** What to call the OpenID Connect provider. */
  provider: string | undefined;
}

/** What a page is told of its visitor. */
export interface SignInInfo {
  user: string | undefined;
  signInMethods: SignInMethods;
  /** What was typed as the name in a sign-in that has just failed. */
  typedName?: string | undefined;
}

/** Whether someone else has signed in to the browser since the page was loaded for `pageUser`. */
export function isOtherUser(user: { name: string } | undefined, pageUser: unknown): boolean {
  return user !== undefined && typeof pageUser === 'string' && pageUser !== user.name;
}

/** What the sign-in page can be asked to say. */
export const SIGN_IN_PAGE_ERROR_CODES = [
  'WRONG_PASSWORD',
  'TOO_MANY_ATTEMPTS',
  'DIRECTORY_UNAVAILABLE',
  'PROVIDER_UNREACHABLE',
  'PROVIDER_REFUSED',
  'CLIENT_REFUSED',
  'GROUP_OVERAGE',
  'EMAIL_UNVERIFIED',
  'NO_ROLE',
] as const;
export type SignInErrorCode = (typeof SIGN_IN_PAGE_ERROR_CODES)[number];
