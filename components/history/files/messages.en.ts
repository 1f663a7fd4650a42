export const historyFiles = {
  none: {
    title: 'Zoodeck has no access to ZooKeeper’s files',
    how: 'A server’s snapshots and transaction logs hold every write by every client. Start Zoodeck with <code>--files DIR</code>, or set the cluster’s <code>files</code>, to the server’s <code>dataDir</code> and <code>dataLogDir</code>. Zoodeck only reads them.',
    pin: 'Until then, pin a subtree in the Tree, and Zoodeck keeps its old and new values from that moment on.',
  },
  indexing: 'Reading ZooKeeper’s files: {share, number, percent}',
  failed: 'ZooKeeper’s files cannot be read',
  coverage: {
    since: 'Since {time}',
    nothing: 'No changes in the files',
    notes: '{count, plural, one {# note} other {# notes}} on the files',
    title: 'What the files cover',
    description: 'A server purges its older files. The command “zoodeck archive” keeps them for longer.',
    changes: 'Changes are listed',
    trees: 'The whole tree is known',
    never: 'At no time',
  },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    historyFiles: typeof historyFiles;
  }
}
