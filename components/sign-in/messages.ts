import { defineMessages } from '@/components/i18n/define-messages';

export const signInMessages = defineMessages({
  en: {
    signIn: 'Sign in',
    heading: 'Sign in to Zoodeck',
    name: 'Name',
    password: 'Password',
    withProvider: 'Continue with {provider}',
    or: 'or',
    signOut: 'Sign out',
    discardDrafts: 'Any unsaved drafts will be discarded, in every tab and cluster.',
  },
  zh: {
    signIn: '登录',
    heading: '登录 Zoodeck',
    name: '用户名',
    password: '密码',
    withProvider: '使用 {provider} 继续',
    or: '或',
    signOut: '退出登录',
    discardDrafts: '所有标签页和集群中若有尚未保存的草稿，都将被丢弃。',
  },
});
