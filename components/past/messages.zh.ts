import type * as en from './messages.en';

export const past: typeof en.past = {
  label: '过去的时刻',
  heading: '你正在查看过去',
  filesHeading: '你正在查看数据文件，未连接服务器',
  backToNow: '回到现在',
  toNewest: '转到最新时刻',
  previous: '上一次变更',
  next: '下一次变更',
  none: {
    previous: '数据文件中没有此页面所示内容的更早变更。',
    next: '数据文件中没有此页面所示内容的更晚变更。',
  },
  notShown: '无法显示该时刻',
  indexing: '正在为数据文件建立索引：{share, number, percent}。',
  choose: '查看过去',
  chooseAnother: '其他时刻',
  description: '此页面将以只读方式显示节点树在该时刻的状态。',
  needsFiles:
    '过去的状态来自 ZooKeeper 服务器的快照和事务日志。请用下面的选项或集群的“files”设置，向控制台提供该服务器的数据目录或其归档。',
  instant: '时刻',
  instantHint: '时间、zxid（如 0x1a2b）或距今时长（如“2h ago”）',
  pick: '或选择时间',
  beforeLastChange: '最近一次变更之前',
  quick: { minute: '1 分钟前', quarter: '15 分钟前', hour: '1 小时前', day: '1 天前' },
  tooEarly: '已建立索引的数据文件晚于该时间才开始。',
  covered: '数据文件覆盖的范围',
  from: '从',
  to: '到',
  show: '显示',
};
