import { useTranslations } from 'use-intl';
import { useRead } from '@/components/live';
import { TextLink } from '@/components/ui/link';
import { urls } from '@/components/ui/urls';
import type { HexId } from '@/lib/model/znode';
import { SessionFields } from './session-fields';

/** For the Sessions screen: what the history knows of a session. It is empty if the files do not have it. */
export function SessionHistory({ id, isConnected }: { id: HexId; isConnected: boolean }) {
  const t = useTranslations('pastSession');
  const { data } = useRead('history.session', { id });
  if (!data?.life) return null;
  if (isConnected) {
    return (
      <p>
        <TextLink href={urls.history({ session: id })}>{t('allChanges')}</TextLink>
      </p>
    );
  }
  return (
    <section aria-label={t('title')} className="flex flex-col gap-2">
      <h3 className="font-medium">{t('title')}</h3>
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-6 gap-y-2">
        <SessionFields session={id} />
      </dl>
    </section>
  );
}
