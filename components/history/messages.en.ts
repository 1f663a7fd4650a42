export { secrets } from '@/components/secrets/messages.en';
export { treeAcl } from '@/components/tree/node/acl/messages.en';
export { treeData } from '@/components/tree/node/data/messages.en';
export { changes } from './changes/messages.en';
export { historyFiles } from './files/messages.en';
export { pastSession } from './session/messages.en';
export { top } from './top/messages.en';
export { versions } from './versions/messages.en';

export const history = {
  title: 'History',
  tabs: { changes: 'Changes', compare: 'Compare', top: 'Top' },
  filters: {
    path: 'Path',
    session: 'Session id',
    badSession: 'A session id is hexadecimal, such as 0x1000a2b3c4d0001.',
    kind: 'Kind',
    allKinds: 'All writes',
    kinds: {
      create: 'Created',
      setData: 'Written',
      setAcl: 'ACL set',
      delete: 'Deleted',
      sessions: 'Sessions',
    },
    fromZxid: 'From {zxid}',
    toZxid: 'To {zxid}',
    remove: 'Remove this filter',
  },
  chart: {
    label: 'Changes over time',
    totals: 'Changes in the chart',
    hint: 'Drag across the chart to choose a period.',
    gap: 'Shaded: changes may be missing',
    zoomOut: 'Whole period',
  },
  noMatch: 'No change matches',
  noMatchHint: 'The files have none that you may see. A path must be whole, and includes the nodes below it.',
  compare: {
    list: 'Differences',
    kinds: { removed: 'removed', added: 'added', changed: 'changed', acl: 'ACL' },
    counts:
      '{removed, number} removed · {added, number} added · {changed, number} changed · {acl, number} with another ACL',
    again: 'Compare again',
    until: 'to',
    same: 'No differences',
    sameHint: 'A node that was changed and changed back, or that came and went in between, is no difference.',
    hidden:
      '{count, plural, one {# node was} other {# nodes were}} not compared. Only an admin may see the past of a node that was not readable by everyone.',
    truncated: 'The first {shown, number} of {total, number} are listed. Compare a smaller subtree to see the rest.',
    details: 'The difference',
    changes: 'Changes in between',
    restore: 'Restore the earlier one…',
    restoreAll: 'Restore the subtree…',
  },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    history: typeof history;
  }
}
