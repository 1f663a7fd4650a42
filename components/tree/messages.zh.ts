import type * as en from './messages.en';

export { activity } from '@/components/activity/messages.zh';
export { changes } from '@/components/history/changes/messages.zh';
export { historyFiles } from '@/components/history/files/messages.zh';
export { pinned } from '@/components/history/pinned/messages.zh';
export { pastSession } from '@/components/history/session/messages.zh';
export { versions } from '@/components/history/versions/messages.zh';
export { secrets } from '@/components/secrets/messages.zh';
export { bulk } from './bulk/messages.zh';
export { treeCompare } from './compare/messages.zh';
export { treeAcl } from './node/acl/messages.zh';
export { treeCreate } from './node/create/messages.zh';
export { treeData } from './node/data/messages.zh';
export { treeSearch } from './search/messages.zh';
export { treeUsage } from './usage/messages.zh';

export const tree: typeof en.tree = {
  title: '节点树',
  children: '{count, number} 个子节点',
  path: {
    label: '路径',
    edit: '输入路径',
    copy: '复制路径',
  },
  outline: {
    label: '节点',
    filter: '筛选 {name} 的子节点',
    matching: '{matching, number} / {total, number}',
    showDeleted: '显示已删除的节点',
    deletedNeedFiles: '显示已删除的节点需要 ZooKeeper 的数据文件，或保留值的固定子树。详见节点的“历史”标签页。',
    moreDeleted: '更早的删除见“历史”…',
    collapseAll: '全部折叠',
  },
  marks: {
    denied: '无权访问',
    deleted: '已删除',
    ephemeral: '临时',
    large: '较大',
    heldBy: '由会话 {session} 持有',
  },
  tabs: {
    label: '节点',
    data: '数据',
    stat: '状态',
    acl: 'ACL',
    events: '事件',
    history: '历史',
  },
  node: {
    missing: '“{path}”不存在',
    missingHint: '节点一经创建就会显示在这里。',
    noRole: '你在 {path} 上没有角色',
    noRoleHint: '显示此节点，只是因为你在其下的这些路径上拥有角色：',
    createThis: '创建此节点',
    denied: '无权访问',
    deniedHint: '{path} 的 ACL 不允许 Zoodeck 读取。',
    missingInPast: '该时刻此节点不存在。',
    deniedInPast: '无法确认 {path} 自该时刻起一直对所有人可读，因此只有其管理员可以查看它的过去。',
    storedAs: '存储名称',
  },
  related: '在“{screen}”中打开',
  disabledReason: {
    protected: '此节点属于 ZooKeeper 自身。',
    ephemeral: '临时节点不能有子节点。',
  },
  aclDenied: {
    write: '此节点的 ACL 不允许 Zoodeck 修改其数据。',
    create: '此节点的 ACL 不允许 Zoodeck 创建子节点。',
    admin: 'Zoodeck 没有此节点的 admin 权限，因此无法修改 ACL。',
    tryAnyway: '仍然尝试',
    tryAnywayHint: '启用了 skipACL 的服务器会忽略 ACL。',
  },
  stat: {
    none: '无',
    noOwner: '无：持久、容器或 TTL 节点',
    ownSession: '控制台自身的会话',
    dataLength: '大小',
    numChildren: '子节点数',
    ephemeralOwner: '所属会话',
    ctime: '创建时间',
    mtime: '修改时间',
    version: '数据版本',
    cversion: '子节点版本',
    aversion: 'ACL 版本',
    czxid: '创建事务',
    mzxid: '修改事务',
    pzxid: '子节点变更事务',
  },
  events: {
    label: '监听事件（最新在前）',
    created: '已创建',
    changed: '已修改',
    deleted: '已删除',
    refused: '无法跟踪此节点下的变更。在 ZooKeeper 3.6 之前，最多只能跟踪 {limit, number} 个节点。',
    gap: '已重新连接。断开期间的变更无法得知。',
    since: '<time></time>开始监听。',
    skipped: '已跳过 {count, number} 条更早的事件。',
    listening: '正在监听变更',
    listeningHint: '{path} 及其下节点的创建、修改和删除会显示在这里。',
    limits: 'ZooKeeper 不会通知 ACL 变更，也可能不通知 Zoodeck 无权读取的节点的事件。',
    unreadable:
      'Zoodeck 无权读取 {path}，因此它的变更可能不会显示在这里。只有其下 Zoodeck 有权读取的节点才一定会有通知。',
    askTitle: '监听整棵树？',
    askHint: 'ZooKeeper 会把整棵树的变更都通知给 Zoodeck，繁忙的集群负载会因此增加。选择某个节点可缩小范围。',
    watchAll: '监听全部',
  },
  delete: {
    title: '删除此节点？',
    description: '其中的 {bytes, number} 字节数据将一并删除，此操作无法撤销。',
    unreadable: 'Zoodeck 无权读取此节点，无法保留副本，因此此操作无法撤销。能否删除由父节点的 ACL 决定。',
    ephemeral: '此节点由会话 {session} 持有，删除后其客户端可能不会察觉。',
    draft: '未保存的草稿也会丢失。',
    confirm: '删除',
    done: '已删除 {path}',
  },
};
