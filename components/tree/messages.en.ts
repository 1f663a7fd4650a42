export { activity } from '@/components/activity/messages.en';
export { changes } from '@/components/history/changes/messages.en';
export { historyFiles } from '@/components/history/files/messages.en';
export { pinned } from '@/components/history/pinned/messages.en';
export { pastSession } from '@/components/history/session/messages.en';
export { versions } from '@/components/history/versions/messages.en';
export { secrets } from '@/components/secrets/messages.en';
export { bulk } from './bulk/messages.en';
export { treeCompare } from './compare/messages.en';
export { treeAcl } from './node/acl/messages.en';
export { treeCreate } from './node/create/messages.en';
export { treeData } from './node/data/messages.en';
export { treeSearch } from './search/messages.en';
export { treeUsage } from './usage/messages.en';

export const tree = {
  title: 'Tree',
  children: '{count, plural, one {# child} other {# children}}',
  path: {
    label: 'Path',
    edit: 'Type a path',
    copy: 'Copy the path',
  },
  outline: {
    label: 'Nodes',
    filter: 'Filter the children of {name}',
    matching: '{matching, number} of {total, number}',
    showDeleted: 'Show deleted nodes',
    deletedNeedFiles:
      'Showing deleted nodes needs ZooKeeper’s files, or a pin that keeps values. A node’s History tab explains both.',
    moreDeleted: 'Earlier deletes are in History…',
    collapseAll: 'Collapse all',
  },
  marks: {
    denied: 'denied',
    deleted: 'deleted',
    ephemeral: 'ephemeral',
    large: 'large',
    heldBy: 'Held by session {session}',
  },
  tabs: {
    label: 'Node',
    data: 'Data',
    stat: 'Stat',
    acl: 'ACL',
    events: 'Events',
    history: 'History',
  },
  node: {
    missing: '“{path}” does not exist',
    missingHint: 'It will appear here as soon as it is created.',
    noRole: 'You have no role on {path}',
    noRoleHint: 'It is shown only because you have a role on these paths below it:',
    createThis: 'Create this node',
    denied: 'Access denied',
    deniedHint: 'The ACL of {path} does not let Zoodeck read it.',
    missingInPast: 'It did not exist at this instant.',
    deniedInPast:
      'Only an admin of {path} may see its past, because it is not known to have been readable by everyone ever since.',
    storedAs: 'Stored as',
  },
  related: 'Open in {screen}',
  disabledReason: {
    protected: 'This node belongs to ZooKeeper itself.',
    ephemeral: 'An ephemeral node cannot have children.',
  },
  aclDenied: {
    write: 'The ACL of this node does not let Zoodeck change its data.',
    create: 'The ACL of this node does not let Zoodeck create children.',
    admin: 'Zoodeck lacks the admin permission on this node, so it cannot change the ACL.',
    tryAnyway: 'Try anyway',
    tryAnywayHint: 'A server that runs with skipACL ignores ACLs.',
  },
  stat: {
    none: 'none',
    noOwner: 'none: persistent, container or TTL',
    ownSession: 'the dashboard’s own',
    dataLength: 'Size',
    numChildren: 'Children',
    ephemeralOwner: 'Owning session',
    ctime: 'Created',
    mtime: 'Modified',
    version: 'Data version',
    cversion: 'Children version',
    aversion: 'ACL version',
    czxid: 'Created in transaction',
    mzxid: 'Modified in transaction',
    pzxid: 'Children changed in',
  },
  events: {
    label: 'Watch events, newest first',
    created: 'created',
    changed: 'changed',
    deleted: 'deleted',
    refused:
      'Changes below this node cannot be followed. Before ZooKeeper 3.6, that is possible only for up to {limit, number} nodes.',
    gap: 'Reconnected. Changes made during the disconnect could not be seen.',
    since: 'Began listening <time></time>.',
    skipped: '{count, plural, one {# earlier event was} other {# earlier events were}} skipped.',
    listening: 'Listening for changes',
    listeningHint: 'Nodes that are created, changed or deleted at {path} or below it appear here.',
    limits:
      'ZooKeeper reports no ACL changes, and may withhold the events of nodes that Zoodeck is not allowed to read.',
    unreadable:
      'Zoodeck is not allowed to read {path}, so do not expect its changes here. Only nodes below it that Zoodeck may read are sure to be reported.',
    askTitle: 'Watch the whole tree?',
    askHint:
      'ZooKeeper will report changes anywhere in the tree to Zoodeck, which adds load on a busy ensemble. Pick a node to watch less.',
    watchAll: 'Watch everything',
  },
  delete: {
    title: 'Delete this node?',
    description:
      '{bytes, plural, =0 {It holds no data} one {Its # byte of data is deleted with it} other {Its # bytes of data are deleted with it}}. This cannot be undone.',
    unreadable:
      'Zoodeck is not allowed to read this node, so it cannot keep a copy, and this cannot be undone. The parent’s ACL decides whether the node may be deleted.',
    ephemeral: 'Session {session} owns this ephemeral node, and its client may not notice the deletion.',
    draft: 'Your unsaved draft is discarded too.',
    confirm: 'Delete',
    done: 'Deleted {path}',
  },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    tree: typeof tree;
  }
}
