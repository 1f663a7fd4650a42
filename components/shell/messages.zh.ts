import type * as en from './messages.en';

export { past } from '@/components/past/messages.zh';
export { signIn } from '@/components/sign-in/messages.zh';
export { ui } from '@/components/ui/messages.zh';
export { CHINESE_ERRORS as errorTranslation } from '@/lib/model/errors/chinese';

export const shell: typeof en.shell = {
  confirmSystem: {
    title: '要修改运行中的 {system} 吗？',
    description: '<path></path> 属于正在运行的 {system}。手动修改它的节点可能导致故障或数据丢失。',
    label: '输入“{system}”以继续',
    confirm: '仍然修改',
  },
  navigation: '页面',
  demo: '演示',
  clusters: { switch: '集群：{name}', unknown: '你无法访问此集群' },
  account: '账户与语言',
  language: '语言',
  connections: {
    label: '连接状态',
    dashboard: '控制台',
    zookeeper: 'ZooKeeper',
    up: '已连接',
    down: '已断开',
    unknown: '未知',
    dashboardHint: '从浏览器到控制台',
    zookeeperHint: '从控制台到 ZooKeeper',
    noQuorumFor: '已有 <duration></duration> 未联系到多数派。',
    downFor: '已中断 <duration></duration>，连接恢复后页面会自动更新。',
  },
  search: {
    label: '搜索',
    placeholder: '搜索，或输入以 / 开头的路径',
    results: '搜索结果',
    screens: '页面',
    more: '{heading}（共 {total, number} 项，显示前 {shown} 项）',
  },
  notFound: { title: '页面不存在', heading: '此地址没有对应的页面', action: '返回概览' },
  filesOnly: '仅数据文件',
  needsServer: {
    heading: '此页面需要运行中的服务器',
    description: '此控制台只读取数据文件。如需查看现在的状态，请在启动时同时指定 --zk。',
  },
  notLoaded: {
    heading: '无法加载此页面',
    waiting: '页面代码需要从控制台获取，连接恢复后会自动打开。',
    retrying: '正在自动重试。如果 Zoodeck 在你打开页面之后升级过，请刷新。',
  },
  error: {
    title: '出错了',
    heading: '此页面运行出错',
    description: '请刷新重试，详情见浏览器的开发者控制台。',
    action: '刷新',
  },
};
