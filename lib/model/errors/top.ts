import type { ErrorTable } from './library/error-table';

/** Notes on what a live measurement of writes leaves out. */
export const topErrors = {
  TOP_WORD_REFUSED: {
    status: 'denied',
    text: 'The command srvr is not in 4lw.commands.whitelist on {hosts}, so nothing was learned there.',
    variants: {
      cons: 'The command cons is not in 4lw.commands.whitelist on {hosts}, so the clients there are unknown.',
      mntr: 'The command mntr is not in 4lw.commands.whitelist on {hosts}. It gives the data size and the bytes written.',
      dirs: 'The command dirs is not in 4lw.commands.whitelist on {hosts}, so the disk use there is unknown.',
    },
  },
  TOP_SERVERS_MISSING: {
    status: 'unavailable',
    text: 'No answer to {word} came from {hosts}, so the figures may be incomplete.',
    variants: {
      unasked: 'Some members of the ensemble cannot be asked, so their clients and disks are missing.',
      otherPort: 'The clients on the other client port of {hosts} are missing.',
      reset:
        'The counters of {hosts} went back, as after a restart or behind a load balancer. Some rates may be missing.',
      noDirs: 'The disk use of {hosts} is unknown, because ZooKeeper 3.4 does not report it.',
    },
  },
  TOP_SAMPLE_INCOMPLETE: {
    status: 'unavailable',
    text: 'The connection was lost during the sample, and the changes made meanwhile are missing.',
    variants: {
      tooMany: 'The sample ended early, after {limit} changes.',
      oldServer:
        'Before ZooKeeper 3.6, a watch reports quick changes of a node as one, so the counts may be far too low.',
    },
  },
  TOP_SAMPLE_REFUSED: {
    status: 'invalid',
    text: 'The server refused to watch {path}, so its changes cannot be sampled.',
    variants: {
      oldServer:
        'Before ZooKeeper 3.6, changes can be sampled only in a subtree of up to {limit} nodes, and {path} has more. Choose a smaller one.',
    },
  },
} as const satisfies ErrorTable;
