import type * as en from './messages.en';

const dialects = {
  bare: 'bare',
  user: 'user',
  curator: 'Curator',
  'curator-latch': 'Curator LeaderLatch',
  'curator-read': 'Curator',
  'curator-write': 'Curator RW',
  'curator-semaphore': 'Curator',
  go: 'go-zookeeper',
  kazoo: 'kazoo',
  'kazoo-read': 'kazoo',
  'kazoo-semaphore': 'kazoo',
};

export const locks: typeof en.locks = {
  title: '锁',
  subtitle: '锁的持有者、选举的领导者，以及各自的等待队列',
  showAll: '显示所有锁',
  empty: {
    title: '锁根路径下没有正在使用的锁',
    here: '{path} 下没有正在使用的锁',
    titleInPast: '该时刻锁根路径下没有被使用的锁',
    hereInPast: '该时刻 {path} 下没有被使用的锁',
    description: '锁被持有时会显示在这里。Zoodeck 在 {roots} 下查找锁，可用 --lock-root 添加其他路径。',
    noRoots: 'Zoodeck 查找锁的路径都不在你的角色范围内。',
    unwatched: '此路径不在任何锁根路径下，因此概览和动态不包含它。可用 --lock-root 添加。',
    hidden: '看不到任何锁',
    noQueue: '未发现锁的等待队列',
  },
  partlySearched: '{path} 下的节点过多，无法全部查找。请打开锁自身的目录，或添加 --lock-root。',
  otherEphemerals:
    '有 {count} 个临时节点不在任何队列中：<nodes></nodes>{more, select, true {…} other {。}}程序可能用这类节点作为锁或用于选举。',
  counter: {
    ending:
      '<node></node> 的顺序计数器已达 {counter, number}，上限为 {limit, number}。到达上限后，Zoodeck 以外的客户端可能出错或同时持有锁。',
    ended:
      '<node></node> 的顺序计数器已到上限。Zoodeck 自己的客户端仍按顺序排队，但其他客户端可能出错或同时持有锁，即使它们显示为等待中。',
    remedy: '如果它是锁的目录，请在无人持有该锁时删除并重新创建。',
  },
  kazooPattern:
    'go-zookeeper 客户端会等待 kazoo 客户端，但 kazoo 只有在设置了 <code>extra_lock_patterns=["-lock-"]</code> 时才会等待 go-zookeeper。下列顺序假定已经设置。',
  denied: 'ACL 不允许查看 {paths} 中的锁。',
  omitted: '另有 {count} 把锁未显示。在节点树中打开某个目录即可查看其中的锁。',
  kind: { lock: '互斥锁', readWrite: '读写锁', semaphore: '信号量', election: '选举' },
  dialect: { ...dialects, unknown: '其他实现' },
  dialects: '{count, plural, other {实现}}：{dialects}',
  waiters: '{count, plural, =0 {无人等待} other {# 个在等待}}',
  noHolder: '无持有者',
  mixedBadge: '实现混用',
  longHeld: '持有过久',
  inTree: '在节点树中打开',
  mixed:
    '混用了多种锁实现：{dialects}。它们的节点命名方式不同，不能保证互斥，可能同时有两个持有者。请统一此路径上的实现。',
  blocker:
    '<node></node> 不是竞争者，但此锁的实现会把它当作竞争者而一直等待。删除之前，使用该实现的客户端都无法获得锁。',
  column: { position: '顺序', who: '竞争者', session: '会话', node: '节点', time: '时间', actions: '操作' },
  holder: '持有者',
  leader: '领导者',
  position: '第 {position} 位',
  read: '读',
  write: '写',
  unnamed: '未提供名称',
  hidden: 'ACL 不允许查看',
  persistent: '无，不是临时节点',
  held: '已持有 <duration></duration>',
  heldAtLeast: '至少已持有 <duration></duration>',
  queued: '<age></age>排队',
  inexactInPast: '该持有者可能曾排队等待。数据文件表明它至少已持有这么久。',
  inexact: '控制台没有监测到它获得锁的确切时间，只知道是在排队之后。',
  waiting: '已等待 <duration></duration>',
  more: '显示全部 {count} 个',
  page: { range: '第 {first}–{last} 个，共 {count} 个', previous: '上一页', next: '下一页' },
  release: {
    action: '强制释放',
    title: '强制 {name} 释放 {path}？',
    description: '这会删除持有者的节点，使队列中的下一个有机会获得锁。',
    danger:
      '删除节点不会让持有者停止。Curator 和 kazoo 的持有者甚至不会收到通知，因此可能有两个进程同时工作。除非确定它已退出或卡死，否则请改为停止其进程。',
    confirm: '删除节点',
    done: '已删除 {name} 的节点。',
  },
};
