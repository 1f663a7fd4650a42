import type * as en from './messages.en';

export { secrets } from '@/components/secrets/messages.zh';
export { treeAcl } from '@/components/tree/node/acl/messages.zh';
export { treeData } from '@/components/tree/node/data/messages.zh';
export { changes } from './changes/messages.zh';
export { historyFiles } from './files/messages.zh';
export { pastSession } from './session/messages.zh';
export { top } from './top/messages.zh';
export { versions } from './versions/messages.zh';

export const history: typeof en.history = {
  title: '历史',
  tabs: { changes: '变更', compare: '对比', top: '排行' },
  filters: {
    path: '路径',
    session: '会话 ID',
    badSession: '会话 ID 是十六进制数，例如 0x1000a2b3c4d0001。',
    kind: '类型',
    allKinds: '全部写操作',
    kinds: { create: '创建', setData: '写入', setAcl: '设置 ACL', delete: '删除', sessions: '会话' },
    fromZxid: '从 {zxid}',
    toZxid: '到 {zxid}',
    remove: '移除此筛选条件',
  },
  chart: {
    label: '变更随时间的分布',
    totals: '图中的变更',
    hint: '在图上拖动以选择时间段。',
    gap: '阴影：变更可能缺失',
    zoomOut: '全部时间',
  },
  noMatch: '没有匹配的变更',
  noMatchHint: '数据文件中没有你可以查看的匹配变更。路径必须完整，并包含其下的节点。',
  compare: {
    list: '差异',
    kinds: { removed: '已删除', added: '新增', changed: '已修改', acl: 'ACL' },
    counts:
      '删除 {removed, number} 个 · 新增 {added, number} 个 · 修改 {changed, number} 个 · ACL 不同 {acl, number} 个',
    again: '重新对比',
    until: '到',
    same: '没有差异',
    sameHint: '改动后又改回的节点，以及在此期间创建又删除的节点，都不算差异。',
    hidden: '有 {count, number} 个节点未参与对比。并非所有人可读的节点，其历史只有管理员可以查看。',
    truncated: '共 {total, number} 项，仅列出前 {shown, number} 项。请对比更小的子树以查看其余部分。',
    details: '差异详情',
    changes: '期间的变更',
    restore: '恢复为较早的版本…',
    restoreAll: '恢复整棵子树…',
  },
};
