'use client';

import { CircleAlert, Compass, ServerOff } from 'lucide-react';
import { useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { TextLink, useNavigate } from '@/components/ui/link';
import { PageHeader } from '@/components/ui/page-header';
import { urls } from '@/components/ui/urls';
import type { Screen } from './screens';

export function NotFoundScreen() {
  const t = useTranslations('shell.notFound');
  return (
    <>
      <PageHeader title={t('title')} />
      <EmptyState
        icon={Compass}
        title={t('heading')}
        action={<TextLink href={urls.overview()}>{t('action')}</TextLink>}
      />
    </>
  );
}

/** In a dashboard on the files alone. Its first page, the Overview, gives way to the Tree. */
export function NeedsServerScreen({ screen }: { screen: Screen }) {
  const t = useTranslations('shell.needsServer');
  const navigate = useNavigate();
  const isFirstPage = screen.path === urls.overview();
  useEffect(() => {
    // This waits for the router's own effect, after which the router notices changes to the history.
    if (isFirstPage) queueMicrotask(() => navigate(urls.tree(), { replace: true }));
  });
  return (
    <>
      <PageHeader title={screen.title} />
      {!isFirstPage && <EmptyState icon={ServerOff} title={t('heading')} description={t('description')} />}
    </>
  );
}

export function ErrorScreen() {
  const t = useTranslations('shell.error');
  return (
    <>
      <PageHeader title={t('title')} />
      <EmptyState
        icon={CircleAlert}
        title={t('heading')}
        description={t('description')}
        action={<Button onClick={() => location.reload()}>{t('action')}</Button>}
      />
    </>
  );
}
