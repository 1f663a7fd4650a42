export const tokens = {
  title: 'API tokens',
  description:
    'A token lets a program call this cluster’s HTTP API. It can never do more than its maker. You see your own tokens, and those on the paths of which you are an admin.',
  name: 'Name',
  nameHint: 'Up to 40 letters, digits, dots, hyphens and underscores. Start with a letter or digit.',
  role: 'Role',
  roles: { viewer: 'Viewer', editor: 'Editor', admin: 'Admin' },
  path: 'Path',
  lifetime: 'Expires after',
  days: '{count, plural, one {# day} other {# days}}',
  create: 'Make token',
  created: 'Copy the token of {name} now. It cannot be shown again.',
  copy: 'Copy the token',
  done: 'Done',
  none: 'There are no tokens to show.',
  everyCluster: 'Every cluster',
  maker: 'Made by',
  expiry: 'Expiry',
  lastUse: 'Last used',
  neverUsed: 'Never',
  states: { limited: 'Limited', suspended: 'Suspended', unconfirmed: 'Paused', expired: 'Expired' },
  reasons: {
    limited: 'Its maker now has only some of these rights, and so does the token.',
    suspended: 'Its maker no longer has these rights, or their password or provider has changed.',
    unconfirmed: 'Its maker has not signed in for {days} days. It is paused until they do.',
  },
  revoke: 'Revoke',
  revokeNamed: 'Revoke {name}',
  revokeWarning: 'Every program that uses this token is refused from now on. This cannot be undone.',
};

declare module '@/components/i18n/messages' {
  interface Messages {
    tokens: typeof tokens;
  }
}
