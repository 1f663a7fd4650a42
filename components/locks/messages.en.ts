const dialects = {
  bare: 'bare',
  user: 'user',
  curator: 'Curator',
  'curator-latch': 'Curator LeaderLatch',
  'curator-read': 'Curator',
  'curator-write': 'Curator RW',
  'curator-semaphore': 'Curator',
  go: 'go-zookeeper',
  kazoo: 'kazoo',
  'kazoo-read': 'kazoo',
  'kazoo-semaphore': 'kazoo',
};

export const locks = {
  title: 'Locks',
  subtitle: 'Who holds each lock or leads each election, and who is next',
  showAll: 'Show all locks',
  empty: {
    title: 'No lock is in use under the lock roots',
    here: 'No lock is in use at {path}',
    titleInPast: 'No lock was in use under the lock roots at this instant',
    hereInPast: 'No lock was in use at {path} at this instant',
    description:
      'A lock appears here while someone holds it. Zoodeck looks for locks under {roots}. Add another path with --lock-root.',
    noRoots: 'Your role covers none of the paths under which Zoodeck looks for locks.',
    unwatched:
      'This path is not under a lock root, so the Overview and Activity screens do not cover it. Add it with --lock-root.',
    hidden: 'No lock can be seen',
    noQueue: 'No lock’s queue was found',
  },
  partlySearched: '{path} has too many nodes to search for locks. Open a lock’s own directory, or add --lock-root.',
  otherEphemerals:
    '{count, plural, one {# ephemeral node is} other {# ephemeral nodes are}} not in any lock’s queue: <nodes></nodes>{more, select, true {…} other {.}} A program may use such a node as a lock, or to elect a leader.',
  counter: {
    ending:
      'The sequence counter of <node></node> is at {counter, number} of {limit, number}. At that limit, clients other than Zoodeck can fail there, or hold the same lock at once.',
    ended:
      'The sequence counter of <node></node> has reached its limit. Zoodeck’s own clients keep their order, but others can fail, or hold the same lock at once, even while they are shown as waiting.',
    remedy: 'If it is a lock’s directory, delete it and create it again while nobody holds the lock.',
  },
  kazooPattern:
    'go-zookeeper clients wait for kazoo clients, but kazoo waits for go-zookeeper only if it is given <code>extra_lock_patterns=["-lock-"]</code>. The order below assumes that it is.',
  denied: 'An ACL hides any locks in {paths}.',
  omitted:
    '{count, plural, one {# more lock is} other {# more locks are}} not shown. Open a folder in the tree to reach its locks.',
  kind: { lock: 'Lock', readWrite: 'Read/write lock', semaphore: 'Semaphore', election: 'Election' },
  dialect: { ...dialects, unknown: 'Other recipe' },
  dialects: '{count, plural, one {Dialect} other {Dialects}}: {dialects}',
  waiters: '{count, plural, =0 {Nobody waiting} other {# waiting}}',
  noHolder: 'No holder',
  mixedBadge: 'Mixed',
  longHeld: 'Long held',
  inTree: 'Open in the tree',
  mixed:
    'Mixed dialects: {dialects}. These lock libraries name their nodes differently and do not reliably wait for each other, so two clients can hold this lock at once. Use one lock recipe for this path.',
  blocker:
    '<node></node> is not a contender, but this lock’s recipe waits for it as if it were. Until it is removed, no client of that recipe can get the lock.',
  column: { position: 'Place', who: 'Contender', session: 'Session', node: 'Node', time: 'Time', actions: 'Actions' },
  holder: 'Holder',
  leader: 'Leader',
  position: 'No. {position}',
  read: 'read',
  write: 'write',
  unnamed: 'No name given',
  hidden: 'Hidden by its ACL',
  persistent: 'None: it is not ephemeral',
  held: 'Held for <duration></duration>',
  heldAtLeast: 'Held for at least <duration></duration>',
  queued: 'queued <age></age>',
  inexactInPast: 'This holder may have had to wait. The files show that it had the lock for at least this long.',
  inexact: 'This holder got the lock while the dashboard was not watching, some time after it joined the queue.',
  waiting: 'Waiting for <duration></duration>',
  more: 'Show all {count}',
  page: { range: '{first}–{last} of {count}', previous: 'Previous', next: 'Next' },
  release: {
    action: 'Force release',
    title: 'Force {name} out of {path}?',
    description: 'This deletes the holder’s node, so that the next contender can take the lock.',
    danger:
      'Deleting the node does not stop its holder. Curator and kazoo holders are not even told, so two processes can then work at once. Unless you know that it is dead or stuck, stop its process instead.',
    confirm: 'Delete the node',
    done: 'Deleted the node of {name}.',
  },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    locks: typeof locks;
  }
}
