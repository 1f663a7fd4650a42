import type * as en from './messages.en';

export const pinned: typeof en.pinned = {
  offer: '在此之前，可以固定此子树，从现在起保留其新旧值。',
  stored: '保留的值（包括机密）不加密地保存在控制台的数据目录中。',
  pin: '固定此子树',
  withoutValues: '此节点位于已固定的子树 <root></root> 中，但该子树未保留值。',
  keepValues: '保留其值',
  stopped: '<root></root> 的节点数超过了 {limit, number}，自 <time></time> 起未再记录任何内容。',
  resume: '继续',
  source: '由固定的子树 <root></root> 保留，始于 <time></time>。',
  more: '若要查看每一次写入及其来源，请让 Zoodeck 读取服务器的数据文件：使用 <code>--files DIR</code>，或设置集群的 <code>files</code>。',
  none: '未保留此节点的任何版本',
  noneHint: '在保留的时间范围内，未曾看到此节点。',
  end: '未保留更早的版本。',
  endPruned: '此节点的版本过多，更早的版本已被删除。',
  notKept: '此链接所指的版本未被保留：它在连续写入中被跳过，或此后已被删除。',
  skipped: '跳过 {count, number} 次',
  gap: '记录中断期间',
  noData: '未保留数据',
  noticed: '发现时间',
  writtenAt: '最后写入',
  unknownWriter: '未知：ZooKeeper 不会告知监听方',
  byUser: '<user></user>（通过此控制台）',
  owner: '所有者',
  unseen: '此变更发生在 {from} 至 {to} 之间，当时无法监听该节点。这段时间内的其他变更可能缺失。',
  skippedWrites: {
    create: '首次读取之前，它又被写入过 {count, number} 次，因此这不是它创建时的数据。',
    delete: '删除之前，它至少还被写入过 {count, number} 次。那些值未被读取，这里显示的是更早的值。',
    other: '此前紧邻的 {count, number} 次写入未被读取，因此差异中也包含它们的改动。',
  },
  foundDeleted: '<time></time>发现此节点已被删除',
  omitted: {
    tooLarge: '其数据超过 {valueLimit} MiB，未被保留。',
    noRoom: '子树的值将超过 {subtreeLimit} MiB，因此其数据未被保留。',
    missed: '它在被读取之前就已被删除。',
    hidden: '此节点或其上级节点的 ACL 不允许控制台读取它。',
    pruned: '此版本已不再保留。',
  },
  unrestorable: {
    digestHidden:
      '此子树中有 {count, number} 个节点无法恢复，因为 ZooKeeper 隐藏了其 ACL 中的 digest。请为控制台提供对这些节点有 admin 权限的凭据。',
    denied:
      '此子树中有 {count, number} 个节点及其下级节点无法恢复，因为 ACL 不允许控制台读取。请为控制台提供有 read 和 admin 权限的凭据。',
    dataNotKept:
      '此子树中有 {count, number} 个节点无法恢复，因为其数据未被保留。每个节点最多保留 {valueLimit} MiB，整个子树最多保留 {subtreeLimit} MiB。',
    aclNotRead: '此子树中有 {count, number} 个节点无法恢复，因为未能读取其 ACL。',
  },
  restorePin: '将固定的子树恢复到此变更之前…',
  childrenDeleted: '<root></root> 之下有 {count, number} 个节点被接连删除。',
  subtreeDeleted: '整个子树 <root></root> 已被删除：接连删除了 {count, number} 个节点。',
  cannotRestore: '其数据或 ACL 未被完整保留，因此无法恢复。',
};
