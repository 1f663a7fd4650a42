export { activity } from '@/components/activity/messages.en';
export { slotTimeline } from './timeline/messages.en';

export const slots = {
  title: 'Slots',
  subtitle: 'Leader election with numbered slots: one process holds each slot, and standbys wait to take over',
  showAll: 'Show all {count} groups',
  empty: {
    title: 'No slots yet',
    titleInPast: 'No slot group was found at this instant',
    description:
      'A slot lets one process at a time do a job, while the others stand by. Slots made by other programs are found if they are directly under /, or named with --slots. Run this command to start a slot group:',
  },
  occupancy: '{held} of {count} held',
  count: {
    stored: 'Count stored by the group',
    setting: 'Count from settings',
    inferred: 'Count inferred',
    inferredHint:
      'This group does not store its slot count in ZooKeeper, so the count is taken from the highest slot seen. A vacant slot above that one cannot be detected.',
  },
  groupNode: {
    denied: 'The ACL of this group’s node hides its slot count and its standbys.',
    damaged: 'This group’s node is damaged, so its stored count is not used.',
    newer: 'A newer Zoodeck wrote this group’s node. Upgrade to see its stored count.',
  },
  omitted: '{count, plural, one {# more slot is} other {# more slots are}} not shown.',
  slot: 'Slot {index}',
  state: { vacant: 'Vacant', persistent: 'Blocked', unreadable: 'Hidden' },
  explanation: {
    vacant: 'No process holds this slot. Start a member of the group to take it.',
    persistent: 'This slot’s node is persistent. Nobody can take the slot until it is deleted.',
    unreadable: 'The node’s ACL hides who holds it.',
  },
  beyondCount: 'Beyond the count',
  noIdentity: 'No name given',
  addressesUnknown: 'The addresses of Java holders are unknown.',
  heldFor: 'Held for <duration></duration>',
  tookOver: 'Took over from {name}',
  lastHeld: 'Last held by {name}',
  vacantFor: 'Vacant for <duration></duration>',
  vacantForAtLeast: 'Vacant for at least <duration></duration>',
  retiredHint: 'If you have retired this group, delete its node <node></node>.',
  forget: 'Forget vacant slots',
  forgetHint: 'Use this for slots that you have retired. They are listed again as soon as a process takes them.',
  stop: 'Stop holder',
  stopped: 'Stopped {name}.',
  resize: {
    action: 'Change count',
    title: 'Change the count of {prefix}',
    notStored:
      'This group does not store its slot count in ZooKeeper. Change the count in each member’s own configuration.',
    label: 'Slots',
    now: 'The count is now {count}.',
    invalid: 'Give a whole number from 1 to {limit}.',
    holder: '{name} (slot {index})',
    member: '{name} (count {count})',
    stopped: 'These holders will be stopped and become standbys: {holders}.',
    unmanaged:
      'These holders will ignore the change, because Java members and their standbys use the count in their own configuration: {holders}.',
    surplus: 'These holders will keep working in slots above the new count: {holders}.',
    capped: 'These members will take no slot above the count that they were started with: {members}.',
    grown: 'Zoodeck’s standbys take the new slots at once. A slot that no standby can take stays vacant.',
    done: 'The count of {prefix} is now {count}.',
  },
  handover: {
    action: 'Hand over',
    underWay: 'Asked to stop',
    successors:
      '{count, plural, one {# standby} other {# standbys}} can take it: {names}{more, select, true {…} other {.}}',
    ask: {
      title: 'Hand {path} over?',
      description: '{name} is asked to stop, and becomes a standby. Its successor starts only once it has stopped.',
      nobody:
        'No standby is known that could take this slot. Unless a standby that Zoodeck cannot see takes it, the work stops for a few seconds and the same member takes the slot back.',
      confirm: 'Hand over',
      anyway: 'Hand over anyway',
      done: 'Asked {name} to stop.',
    },
    evict: {
      title: 'The holder of {path} cannot be asked to stop',
      description: '{name} does not use Zoodeck. To hand the slot over safely, stop its process.',
      hidden: 'An ACL hides the group’s members, {name} among them. To hand the slot over safely, stop its process.',
      danger:
        'Deleting its node does not stop it. It may keep working at the same time as the standby that takes the slot. Do this only if you know that it is dead or stuck.',
      nobody: 'No standby is known that could take this slot, so it may stay vacant.',
      confirm: 'Delete the node anyway',
      done: 'Deleted the node of {name}, which may still be working.',
    },
  },
  findStandbys: {
    action: 'Count Java standbys',
    complete:
      '{count, plural, =0 {No other session watches} one {# other session watches} other {# other sessions watch}} these slots',
    partial: '{count, plural, =0 {Unknown: none found, but} other {At least #;}} some servers were left out',
    unknown: 'Unknown',
    skipped: {
      'too-many': 'Not queried: {servers}. Listing more than {limit, number} watches would hold up a server’s writes.',
      uncounted:
        'Not queried: {servers}. Listing watches holds up a server’s writes, and without <code>mntr</code> Zoodeck cannot estimate for how long.',
      'load-balanced': 'Not queried: {servers}. A load balancer could pass the query to a busy server.',
      'not-allowed':
        '<code>wchp</code> is not allowed on {servers}. Keep it disabled on a busy server: anyone who can connect could hold up its writes with it.',
      down: 'No answer from {servers}.',
    },
    counted: 'Counted from watches <age></age>.',
  },
  standbys: {
    title: 'Standbys',
    atLeast: 'at least {count}',
    unknown: 'unknown',
    none: 'No Zoodeck member is waiting to take over.',
    hidden:
      'There may be standbys that are not listed: Java members create no node while they wait, and an ACL can hide others.',
    more: 'and {count} more',
  },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    slots: typeof slots;
  }
}
