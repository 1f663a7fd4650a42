export { historyFiles } from './files/messages.en';

export const history = {
  title: 'History',
  tabs: { changes: 'Changes', compare: 'Compare', top: 'Top' },
};

declare module '@/components/i18n/messages' {
  interface Messages {
    history: typeof history;
  }
}
