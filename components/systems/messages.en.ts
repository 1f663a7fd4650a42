export { dismissals } from '@/components/dismissals/messages.en';

export const systems = {
  title: 'Systems',
  subtitle: 'The programs that keep their state in this ZooKeeper',
  filter: 'Filter by kind, path or member',
  filterRows: 'Filter the rows',
  clearFilter: 'Clear the filter',
  noMatch: 'Nothing matches “{filter}”',
  omitted:
    '{count, plural, one {# more system is} other {# more systems are}} not shown. Those with problems come first; filter to find the others.',
  empty: 'No known system was found',
  emptyHint:
    'Zoodeck looks for {known}, also under a chroot, and shows one soon after it appears. If one lies deep in a large tree, name its znode with --system-root.',
  emptyHintInPast: 'Zoodeck looked for {known} in the tree as it was at this instant.',
  missingHintInPast: 'Zoodeck looked in the tree as it was at this instant.',
  missing: 'This system was not found',
  missingHint: 'If it has only just started, it appears here soon.',
  showAll: 'All systems',
  openInTree: 'Open in the tree',
  problems: '{count, plural, one {# problem} other {# problems}}',
  noProblems: 'No problems found',
  dismissed: '{count, plural, one {# problem} other {# problems}} dismissed',
  retired: 'Dismissed as retired',
  actions: 'Actions',
  noOtherProblems: 'There are no problems but those that were dismissed',
  notRunning: 'Not running',
  noLeader: 'None',
  unknownLeader: 'Unknown',
  members: 'Members',
  membersUp: '{up, number} of {total, number} up',
  noMembers: 'None',
  memberDown: '{name} (down)',
  more: '+{count, number} more',
  tables: 'Tables',
  noRows: 'This table has no rows',
  rows: 'Rows {from, number} to {to, number} of {total, number}',
  previous: 'Previous',
  next: 'Next',
  firstPage: 'These are the first rows.',
  lastPage: 'These are the last rows.',
};

declare module '@/components/i18n/messages' {
  interface Messages {
    systems: typeof systems;
  }
}
