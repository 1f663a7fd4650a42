import type * as en from './messages.en';

export const versions: typeof en.versions = {
  types: {
    create: '创建',
    setData: '写入',
    setAcl: '设置 ACL',
    delete: '删除',
    createSession: '会话开始',
    closeSession: '会话结束',
  },
  data: '数据',
  acl: 'ACL',
  became: '变为',
  sides: {
    missing: '节点不存在',
    unknown: '没有记录',
    denied: '无权查看',
    null: '无数据（空引用）',
    empty: '空',
    binary: '二进制',
    masked: '含有机密',
  },
  form: '数据的显示方式',
  stored: '原始内容',
  hex: '十六进制',
  same: '前后数据相同。',
  sameButSecrets: '显示的内容前后相同，已脱敏的机密可能不同。',
  deniedHint: '历史版本若不能确定当时所有人可读，则只有管理员可以查看。',
  unchanged: '{count, number} 行未变更',
  moreLines: '还有 {count, number} 行',
  moreChanges: '显示更多差异',
  wholeLine: '显示全部 {count, number} 个字符',
};
