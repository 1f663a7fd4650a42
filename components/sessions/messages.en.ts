export { pastSession } from '@/components/history/session/messages.en';

export const sessions = {
  title: 'Sessions',
  filter: 'Filter by id, name, address or path',
  countAll: '{count, number} in all',
  countKnown: '{count, number} known',
  none: 'No session is known yet',
  noMatch: 'No session matches “{filter}”',
  truncated: 'The first {shown, number} of {total, number} sessions are shown. Filter to find the others.',
  badId: '“{id}” is not a session id. A session id looks like 0x100000e9a580001.',
  columns: {
    id: 'Session',
    address: 'Address',
    name: 'Name',
    clientName: 'Reported name',
    server: 'Server',
    owns: 'Owns',
  },
  unknown: 'unknown',
  own: 'This dashboard',
  hint: 'Address hint',
  hintSource: 'This comes from a node’s data, where Curator writes its own address.',
  connected: 'Connected',
  timeout: 'Timeout',
  session: 'Session {id}',
  close: 'Close',
  unlisted:
    'No server that answered lists this session. It may be reconnecting, be on another server or client port, or have ended.',
  unlistedOrHidden:
    'This session is not listed. It may own nothing that your role covers, be reconnecting, or have ended.',
  counts: {
    slot: '{count, plural, one {# slot} other {# slots}}',
    standby: '{count, plural, one {standby} other {standby in # groups}}',
    lock: '{count, plural, one {# lock} other {# locks}}',
    waiter: '{count, plural, one {waits for a lock} other {waits for # locks}}',
    registration: '{count, plural, one {# registration} other {# registrations}}',
    consumer: '{count, plural, one {uses # service} other {uses # services}}',
    system: '{count, plural, one {# node of a system} other {# nodes of a system}}',
  },
  coverage: {
    ownersOnly:
      'Client addresses are unknown, and only sessions with a slot, a lock, a registration or a system’s node are listed.',
    missing: 'The clients of {servers} are unknown.',
    otherPort:
      'Some clients of {servers} are not listed. They use the server’s other client port, TLS or plain, and each port lists only its own clients.',
    unasked: '{count, plural, one {# member} other {# members}} that cannot be queried',
  },
  owned: {
    title: 'Owns',
    kinds: {
      slot: 'Slot',
      standby: 'Standby',
      lock: 'Lock',
      waiter: 'Waits for',
      registration: 'Registration',
      consumer: 'Uses',
      system: 'System',
      node: 'Node',
    },
    none: 'It owns no ephemeral nodes.',
    noneVisible: 'It owns no ephemeral nodes that your role covers.',
    omitted: '{count, number} more are not shown, because they are outside the chroot or past the limit of this list.',
    listedAt:
      'The server’s list of all ephemeral nodes is large, and was last read <time></time>. Newer nodes are shown only if they are slots, locks, registrations or a system’s.',
    maybeMore: 'Whether it owns other nodes is unknown.',
  },
  search: {
    start: 'Search the tree for its nodes',
    finished: 'It owned {found, number} of the {visited, number} nodes that were searched.',
    stopped: 'It owned {found, number} of the first {visited, number} nodes. The search stops there.',
    denied: '{count, plural, one {# node} other {# nodes}} could not be read.',
  },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    sessions: typeof sessions;
  }
}
