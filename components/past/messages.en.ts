export const past = {
  label: 'Past instant',
  heading: 'You are viewing the past',
  filesHeading: 'You are viewing files, with no server',
  backToNow: 'Back to now',
  toNewest: 'Go to the newest',
  previous: 'Previous change',
  next: 'Next change',
  none: {
    previous: 'The files have no earlier change of what this screen shows.',
    next: 'The files have no later change of what this screen shows.',
  },
  notShown: 'This instant cannot be shown',
  indexing: 'The files are being indexed: {share, number, percent}.',
  choose: 'View the past',
  chooseAnother: 'Another instant',
  description: 'This screen shows the tree as it was then, read-only.',
  needsFiles:
    'The past comes from a ZooKeeper server’s snapshots and transaction logs. Give the dashboard that server’s data folder, or an archive of it, with this option or the cluster’s “files” setting.',
  instant: 'Instant',
  instantHint: 'A time, a zxid such as 0x1a2b, or an age such as “2h ago”',
  pick: 'Or pick a time',
  beforeLastChange: 'Before the last change',
  quick: { minute: '1 minute ago', quarter: '15 minutes ago', hour: '1 hour ago', day: '1 day ago' },
  tooEarly: 'The indexed files begin later than that.',
  covered: 'The files cover',
  from: 'From',
  to: 'To',
  show: 'Show',
};

declare module '@/components/i18n/messages' {
  interface Messages {
    past: typeof past;
  }
}
