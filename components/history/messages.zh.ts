import type * as en from './messages.en';

export { secrets } from '@/components/secrets/messages.zh';
export { treeAcl } from '@/components/tree/node/acl/messages.zh';
export { treeData } from '@/components/tree/node/data/messages.zh';
export { historyFiles } from './files/messages.zh';
export { pastSession } from './session/messages.zh';
export { versions } from './versions/messages.zh';

export const history: typeof en.history = {
  title: '历史',
  tabs: { changes: '变更', compare: '对比', top: '排行' },
};
