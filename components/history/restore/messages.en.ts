export { bulk } from '@/components/tree/bulk/messages.en';

export const restore = {
  title: 'Restore {path}',
  description: 'Puts back the data and the ACLs of a past instant. Nothing is written until you confirm the preview.',
  subtree: 'Include the nodes below it',
  prune: 'Delete nodes that did not exist then',
  afterTransaction: 'This goes back to the state after the transaction {zxid}, at {time}.',
  atTime: 'This goes back to the state at {time}.',
};

declare module '@/components/i18n/messages' {
  interface Messages {
    restore: typeof restore;
  }
}
