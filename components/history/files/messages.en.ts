export const historyFiles = {
  none: {
    title: 'Zoodeck has no access to ZooKeeper’s files',
    how: 'A server’s snapshots and transaction logs hold every write by every client. Start Zoodeck with <code>--files DIR</code>, or set the cluster’s <code>files</code>, to the server’s <code>dataDir</code> and <code>dataLogDir</code>. Zoodeck only reads them.',
    pin: 'Until then, pin a subtree in the Tree, and Zoodeck keeps its old and new values from that moment on.',
  },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    historyFiles: typeof historyFiles;
  }
}
