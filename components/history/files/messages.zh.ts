import type * as en from './messages.en';

export const historyFiles: typeof en.historyFiles = {
  none: {
    title: 'Zoodeck 无法访问 ZooKeeper 的数据文件',
    how: '服务器的快照和事务日志记录了每个客户端的每次写入。请用 <code>--files DIR</code> 启动 Zoodeck，或设置集群的 <code>files</code>，指向服务器的 <code>dataDir</code> 和 <code>dataLogDir</code>。Zoodeck 只会读取这些文件。',
    pin: '在此之前，可以在节点树中固定一棵子树，Zoodeck 会从那时起保留它的新旧值。',
  },
  indexing: '正在读取 ZooKeeper 的数据文件：{share, number, percent}',
  failed: '无法读取 ZooKeeper 的数据文件',
  coverage: {
    since: '自 {time} 起',
    nothing: '数据文件中没有变更',
    notes: '数据文件有 {count, number} 条提示',
    title: '数据文件的覆盖范围',
    description: '服务器会清理较旧的文件。命令“zoodeck archive”可以把它们保留得更久。',
    changes: '可列出变更',
    trees: '可还原整棵树',
    never: '无',
  },
};
