import { defineMessages } from '@/components/i18n/define-messages';

export const readersMessages = defineMessages({
  en: {
    onRelease: '{current, number} of {total, plural, one {# reader} other {# readers}} on release {release}',
    onExternal: '{current, number} of {total, plural, one {# reader} other {# readers}} on the external change',
    behind: '{others, plural, =0 {{name} is behind} other {{name} and # more are behind}}',
    unknown: 'Readers unknown',
    none: 'No readers report',
    noneHint: 'A program appears here once it follows this file with the library or with zoodeck config watch.',
    title: 'Who has {name}',
    description:
      'The library and zoodeck config watch report what they have applied, where they may write. Java readers do not report, so they are not counted.',
    list: 'Readers',
    columns: { label: 'Label', host: 'Host', pid: 'PID', release: 'Release', since: 'Since', state: 'State' },
    states: { current: 'Up to date', behind: 'Behind' },
    external: 'External',
  },
  zh: {
    onRelease: '{total, number} 个客户端中 {current, number} 个已应用版本 {release}',
    onExternal: '{total, number} 个客户端中 {current, number} 个已应用外部修改',
    behind: '{others, plural, =0 {{name} 尚未跟上} other {{name} 和另外 # 个尚未跟上}}',
    unknown: '客户端状态未知',
    none: '没有客户端上报',
    noneHint: '程序通过库或 zoodeck config watch 监听此文件后，就会出现在这里。',
    title: '谁在使用 {name}',
    description: '库和 zoodeck config watch 在有写权限时会上报已应用的版本。Java 客户端不上报，因此不计入。',
    list: '客户端',
    columns: { label: '标签', host: '主机', pid: 'PID', release: '版本', since: '应用时间', state: '状态' },
    states: { current: '最新', behind: '落后' },
    external: '外部修改',
  },
});
