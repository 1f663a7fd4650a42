import type * as en from './messages.en';

export const tokens: typeof en.tokens = {
  title: 'API 令牌',
  description:
    '程序可凭令牌调用此集群的 HTTP API，其权限永远不会超过创建者。这里显示你自己的令牌，以及你担任管理员的路径上的令牌。',
  name: '名称',
  nameHint: '最多 40 个英文字母、数字、点、连字符或下划线，以字母或数字开头。',
  role: '角色',
  roles: { viewer: '查看者', editor: '编辑者', admin: '管理员' },
  path: '路径',
  lifetime: '有效期',
  days: '{count} 天',
  create: '创建令牌',
  created: '请立即复制 {name} 的令牌，之后无法再次显示。',
  copy: '复制令牌',
  done: '完成',
  none: '没有可显示的令牌。',
  everyCluster: '所有集群',
  maker: '创建者',
  expiry: '到期时间',
  lastUse: '最近使用',
  neverUsed: '从未',
  states: { limited: '受限', suspended: '已停用', unconfirmed: '已暂停', expired: '已过期' },
  reasons: {
    limited: '创建者现在只拥有其中部分权限，令牌也随之受限。',
    suspended: '创建者已不再拥有这些权限，或其密码、身份提供方已更改。',
    unconfirmed: '创建者已有 {days} 天未登录，令牌将暂停到其再次登录为止。',
  },
  revoke: '吊销',
  revokeNamed: '吊销 {name}',
  revokeWarning: '此后使用该令牌的所有程序都会被拒绝。此操作无法撤销。',
};
