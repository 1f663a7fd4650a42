export const pinned = {
  offer: 'Until then, a pin can keep this subtree’s old and new values from now on.',
  stored: 'Kept values are stored unencrypted in the dashboard’s data folder, secrets included.',
  pin: 'Pin this subtree',
  withoutValues: 'This node is within the pinned subtree <root></root>, which keeps no values.',
  keepValues: 'Keep its values',
  stopped: '<root></root> grew past {limit, number} nodes, so nothing has been recorded since <time></time>.',
  resume: 'Resume',
  source: 'Kept by the pin on <root></root>, since <time></time>.',
  more: 'To see every write and who made it, give Zoodeck a server’s files: <code>--files DIR</code>, or the cluster’s <code>files</code>.',
  none: 'No version of this node is kept',
  noneHint: 'The pin has not seen it in the time that it reaches back.',
  end: 'Nothing earlier is kept.',
  endPruned: 'Earlier versions were deleted, because this node has had so many.',
  notKept:
    'The version that this link names is not kept. It was skipped in a burst of writes, or has been deleted since.',
  skipped: '{count, number} skipped',
  gap: 'in a gap',
  noData: 'data not kept',
  noticed: 'Noticed',
  writtenAt: 'Last written',
  unknownWriter: 'Not known: ZooKeeper does not tell a watcher',
  byUser: '<user></user>, in this dashboard',
  owner: 'Owner',
  unseen:
    'This happened between {from} and {to}, while the pin could not watch it. Other changes in that time may be missing.',
  skippedWrites: {
    create:
      'It was written {count, plural, one {once} other {# times}} more before it was first read, so this is not the data that it was created with.',
    delete:
      'It was written at least {count, plural, one {once} other {# times}} more before it was deleted. Those values were never read, so this is an earlier one.',
    other:
      '{count, plural, one {# write just before this was} other {# writes just before this were}} never read, so the diff includes what {count, plural, one {it} other {they}} changed.',
  },
  foundDeleted: 'This node was found to be deleted <time></time>',
  omitted: {
    tooLarge: 'Its data was not kept, because it is larger than {valueLimit} MiB.',
    noRoom: 'Its data was not kept, because the subtree’s values would have exceeded {subtreeLimit} MiB.',
    missed: 'It was deleted before it could be read.',
    hidden: 'An ACL on this node, or on one above it, keeps the dashboard from reading it.',
    pruned: 'This version is no longer kept.',
  },
  restorePin: 'Restore the pinned subtree to before this…',
  childrenDeleted: '{count, number} nodes below <root></root> were deleted in a row.',
  subtreeDeleted: 'The whole subtree <root></root> was deleted: {count, number} nodes in a row.',
  cannotRestore: 'What was there cannot be restored, because its data or its ACL was not kept in full.',
};

declare module '@/components/i18n/messages' {
  interface Messages {
    pinned: typeof pinned;
  }
}
