import { useTranslations } from 'use-intl';
import type { Acl } from '@/lib/model/znode';
import { LineDiff } from './line-diff';

export function AclDiff({ before, after }: Record<'before' | 'after', Acl | undefined>) {
  const t = useTranslations('treeAcl');
  const textOf = (acl: Acl | undefined) =>
    acl
      ?.map(({ scheme, id, permissions }) => {
        const allowed = permissions.map((permission) => t(`permission.${permission}`)).join(', ');
        return `${scheme}:${id}  ${allowed || t('none')}`;
      })
      .sort()
      .join('\n');
  return <LineDiff before={textOf(before)} after={textOf(after)} />;
}
