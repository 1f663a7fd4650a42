import type { ErrorTable } from './library/error-table';

/** Errors of sign-in, roles, masked secrets and the settings file. */
export const accessErrors = {
  NOT_A_VIEWER: {
    status: 'denied',
    text: 'You have no role on {path}. Ask an admin for one.',
    variants: { anyPath: 'You have no role in this cluster. Ask an admin for one.' },
  },
  NOT_AN_EDITOR: {
    status: 'denied',
    text: 'This needs the editor role on {path}.',
    variants: { anyPath: 'This needs the editor role somewhere in this cluster.' },
  },
  NOT_AN_ADMIN: {
    status: 'denied',
    text: 'This needs the admin role on {path}.',
    variants: { anyPath: 'This needs the admin role somewhere in this cluster.' },
  },
  READ_ONLY_CLUSTER: { status: 'denied', text: 'This dashboard has read-only access to this cluster.' },
  NO_CLUSTER: {
    status: 'denied',
    text: 'You have no role in a cluster named “{name}”. Choose another, or ask an admin.',
  },
  NO_ROLE: { status: 'denied', text: 'Your account has no role in any cluster. Ask an admin for one.' },
  SECRET_WOULD_SHOW: {
    status: 'invalid',
    text: 'Under the name “{key}” this secret would no longer be masked, so nothing was written. Choose a name that marks it as a secret, or reveal it in the table to publish it unmasked.',
  },
  MASKED_INPUT: {
    status: 'invalid',
    text: 'The data holds a mask (the placeholder for a hidden secret), so nothing was written. Reveal the secret, or type its real value.',
  },
  COPY_OF_HASHES: {
    status: 'denied',
    text: 'The ACL of {path} holds password hashes, which you could read at the target. Copying or moving it there needs the admin role on {path}.',
  },
  COPY_OF_SECRETS: {
    status: 'denied',
    text: '{path} may hold secrets, which a copy would let you reveal. Copying it needs the editor role there.',
  },
  SIGNED_OUT: { status: 'denied', text: 'You are not signed in. Sign in to continue.' },
  OTHER_USER: {
    status: 'denied',
    text: 'Another user has signed in to this browser since the page was loaded, so nothing was done. Reload the page.',
  },
  SIGN_IN_UNCHECKED: {
    status: 'unavailable',
    text: 'The dashboard cannot check who you are, because its store cannot be read. Check the disk of its data folder.',
  },
  LINK_NEEDED: {
    status: 'denied',
    text: 'You are not signed in. Open the link that Zoodeck printed when it last started.',
  },
  WRONG_PASSWORD: { status: 'denied', text: 'The name or the password is wrong. Check both and try again.' },
  TOO_MANY_ATTEMPTS: {
    status: 'denied',
    text: 'There have been too many attempts. Try again in 15 minutes, or from a browser in which you have signed in before.',
  },
  DIRECTORY_UNAVAILABLE: {
    status: 'unavailable',
    text: 'The LDAP directory cannot be reached, or refused the dashboard’s request. This did not count as a wrong password. Try again later; the dashboard’s log has the details.',
  },
  PROVIDER_UNREACHABLE: {
    status: 'unavailable',
    text: 'The identity provider cannot be reached, or gave no usable answer. Try again later; the dashboard’s log has the details.',
  },
  PROVIDER_REFUSED: {
    status: 'denied',
    text: 'The sign-in was declined, took too long, began in another browser, or got an answer that is not valid. Try again; if it keeps failing, ask an admin.',
  },
  CLIENT_REFUSED: {
    status: 'denied',
    text: 'The identity provider refused the dashboard itself. Ask an admin to check clientId and clientSecret; the dashboard’s log has the details.',
  },
  GROUP_OVERAGE: {
    status: 'denied',
    text: 'You have no role. Microsoft Entra ID did not send your groups, because you are in too many (a group overage). Ask an admin to have it send only the groups that are assigned to this application, or to use app roles.',
  },
  EMAIL_UNVERIFIED: {
    status: 'denied',
    text: 'You have no role. The identity provider does not say that your e-mail address is verified, so roles by address or domain do not apply. Verify it there, or ask an admin.',
  },
  WRONG_TOKEN: { status: 'denied', text: 'The API token is wrong, expired or revoked, or its maker has lost access.' },
  TOO_MANY_WRONG_TOKENS: { status: 'denied', text: 'Too many wrong API tokens came from this address. Check yours.' },
  TOKEN_MAKES_TOKEN: { status: 'denied', text: 'An API token cannot make tokens.' },
  TOKEN_EXISTS: { status: 'conflict', text: 'A token is already named “{name}”. Choose another name.' },
  NO_TOKEN: { status: 'denied', text: 'There is no token named “{name}” that you may revoke.' },
  TOO_MANY_TOKENS: { status: 'invalid', text: 'You have {limit} tokens. Revoke one first.' },
  METRICS_CLOSED: {
    status: 'denied',
    text: 'Send the metricsToken of the settings file as a bearer token, or sign in as an admin.',
  },
  UNFIT_PASSWORD: {
    status: 'invalid',
    text: 'A password must be one line of UTF-8 text, from {min} characters to {max} bytes. Choose another.',
  },
  PASSWORDS_DIFFER: { status: 'invalid', text: 'The two passwords differ. Try again.' },
  SETTINGS_UNREADABLE: { status: 'invalid', text: 'The settings file {file} cannot be read: {reason}.' },
  SETTINGS_NOT_YAML: {
    status: 'invalid',
    text: '{file}:{line}: This is not valid YAML ({reason}). Check the line’s indent, quotes and key.',
  },
  SETTINGS_INVALID: { status: 'invalid', text: 'Correct these settings:\n{mistakes}' },
  SETTINGS_NEED_RESTART: {
    status: 'invalid',
    text: 'A change to {keys} needs a restart. Restart the dashboard, or undo that change.',
    variants: {
      noSignIn: 'The file has no sign-in method left. To sign in by the printed URL, restart the dashboard.',
    },
  },
  SETTINGS_FROM_NEWER_VERSION: {
    status: 'invalid',
    text: '{file} has version {version}, which needs a newer Zoodeck. Upgrade to use it.',
  },
  NO_CLUSTER_GIVEN: {
    status: 'invalid',
    text: 'Name a cluster with --zk HOSTS or ZOODECK_ZK, or under clusters in the file that --config gives. To read only a server’s files, give --files DIR.',
  },
  CLUSTER_FLAG_WITH_FILE: {
    status: 'invalid',
    text: 'The settings file lists the clusters, so {flags} cannot be used. Set that in the file.',
  },
} as const satisfies ErrorTable;
