import type * as en from './messages.en';

export { historyFiles } from './files/messages.zh';

export const history: typeof en.history = {
  title: '历史',
  tabs: { changes: '变更', compare: '对比', top: '排行' },
};
