export const ensemble = {
  title: 'Ensemble',
  subtitle: 'The role and load of each ZooKeeper server',
  openTop: 'Who writes most?',
  unknown: 'unknown',
  quorum: {
    standalone: 'Standalone server',
    ok: 'Healthy',
    okInPart: 'Has a quorum',
    degraded: 'Degraded',
    lost: 'No quorum',
    unknown: 'No server answers',
    noneServing: 'No server is known to be serving',
    noneServingHint:
      'The answers do not show whether a quorum is missing. Each server’s card says what is known of it.',
    voters: '{serving} of {voters} voters seen serving; {needed} needed.',
    someVoters: '{serving} of {voters} voters seen serving. Some members cannot be queried.',
    noSpare: 'One more failure may stop the cluster.',
    standaloneHint: 'There is no other server to take over.',
    lostHint:
      'Clients of the servers that answer cannot write. Start the servers that are down, and check the network between them.',
    unknownHint: 'They may be stopped, or unreachable from the dashboard. Each server’s card says how it failed.',
  },
  state: {
    leader: 'Leader',
    follower: 'Follower',
    observer: 'Observer',
    standalone: 'Standalone',
    'read-only': 'Read-only',
    'load-balanced': 'Load-balanced',
    'no-quorum': 'No quorum',
    'not-serving': 'Not serving',
    'not-allowed': 'Command not allowed',
    down: 'Down',
    unpolled: 'Cannot be queried',
  },
  noQuorumHint: 'This server is running, but serves no clients until it joins a majority of the voters.',
  notServingHint:
    'This server is running, but serves no clients. It may still be starting or, if it is a member of an ensemble, have no quorum.',
  loadBalancedHint: 'Several servers answer at this address. These figures are from the one that answered last.',
  lastServed: 'Last seen serving <age></age>',
  member: 'Another member',
  unpolledHint:
    'The ensemble publishes no client address for this member that works from here. Add one to --zk to see it.',
  watchesUnknown: 'Watches are unknown, and recent latency is an estimate.',
  metrics: {
    latency: 'Latency',
    outstanding: 'Outstanding',
    lag: 'Lag',
    connections: 'Connections',
    nodes: 'Nodes',
    watches: 'Watches',
  },
  hints: {
    latency: 'Average over the last minute',
    outstanding: 'Requests waiting to be served',
    lag: 'Transactions behind the leader',
    connections: 'Clients connected to this server',
    nodes: 'Nodes in this server’s copy of the tree',
    watches: 'Watches set on this server',
  },
  milliseconds: '{value} ms',
  sinceStart: 'Since start: {average} average, {max} max',
  charts: {
    title: 'Last hour',
    hint: 'Sampled while the dashboard runs',
    label: '{metric} over time, a line for each server',
    latency: 'Latency (ms)',
    none: 'No samples',
  },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    ensemble: typeof ensemble;
  }
}
