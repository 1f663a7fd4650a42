import type * as en from './messages.en';

export { bulk } from '@/components/tree/bulk/messages.zh';

export const restore: typeof en.restore = {
  title: '恢复 {path}',
  description: '恢复过去某一时刻的数据和 ACL。确认预览之前不会写入任何内容。',
  subtree: '包括其下的节点',
  prune: '删除当时不存在的节点',
  afterTransaction: '将恢复到事务 {zxid} 之后的状态，时间为 {time}。',
  atTime: '将恢复到 {time} 时的状态。',
};
