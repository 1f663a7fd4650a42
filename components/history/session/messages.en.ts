export const pastSession = {
  title: 'From the history',
  server: 'ZooKeeper itself',
  dashboard: 'Zoodeck',
  viaDashboard: '{user}, in Zoodeck',
  fields: {
    user: 'User',
    session: 'Session',
    name: 'Name',
    clientName: 'Reported name',
    auditUsers: 'Signed in as',
    address: 'Address',
    began: 'Began',
    ended: 'Ended',
    owned: 'Owned',
    owns: 'Owns',
  },
  auditSource: 'from ZooKeeper’s audit log',
  connectedTo: 'connected to {server}',
  noAddress: 'Not known',
  noAddressHint:
    'Zoodeck notes an address while the session lives. The cluster’s <code>auditLog</code> also names sessions that were too short for that.',
  beganEarlier: 'Not in the files',
  openedBy: 'opened by server {id}',
  timeout: 'timeout {timeout}',
  closed: 'closed by its client',
  expired: 'expired',
  open: 'Not by the end of the files',
  endUnknown: 'Not in the files',
  more: 'and {count, number} more',
  allChanges: 'All its changes',
};

declare module '@/components/i18n/messages' {
  interface Messages {
    pastSession: typeof pastSession;
  }
}
