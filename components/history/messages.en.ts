export { secrets } from '@/components/secrets/messages.en';
export { treeAcl } from '@/components/tree/node/acl/messages.en';
export { treeData } from '@/components/tree/node/data/messages.en';
export { historyFiles } from './files/messages.en';
export { pastSession } from './session/messages.en';
export { versions } from './versions/messages.en';

export const history = {
  title: 'History',
  tabs: { changes: 'Changes', compare: 'Compare', top: 'Top' },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    history: typeof history;
  }
}
