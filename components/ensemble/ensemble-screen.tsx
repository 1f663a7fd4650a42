'use client';

import { useTranslations } from 'use-intl';
import { useLive } from '@/components/live';
import { FourLetterWordHint } from '@/components/ui/four-letter-word-hint';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { PageHeader } from '@/components/ui/page-header';
import { GreyWhenStale } from '@/components/ui/stale-data';
import { urls } from '@/components/ui/urls';
import { MetricCharts } from './metric-charts';
import { QuorumNotice } from './quorum-notice';
import { ServerCard, UnpolledServerCard } from './server-card';

export function EnsembleScreen() {
  const t = useTranslations('ensemble');
  const live = useLive('ensemble.state', {});
  return (
    <>
      <PageHeader title={t('title')} actions={<TextLink href={urls.top()}>{t('openTop')}</TextLink>}>
        <p className="truncate text-muted">{t('subtitle')}</p>
      </PageHeader>
      <LiveView live={live}>
        {(view) => (
          <GreyWhenStale className="flex flex-col gap-4 overflow-auto p-4">
            <QuorumNotice view={view} />
            <div className="grid gap-3 md:grid-cols-2 xl:grid-cols-3">
              {view.servers.map((server, index) => (
                <ServerCard key={server.address} server={server} index={index} />
              ))}
              {view.unasked.map((member, index) => (
                <UnpolledServerCard key={member?.id ?? index} member={member} />
              ))}
            </div>
            {view.servers.some((server) => server.state === 'serving' && server.needsMntr) && (
              <FourLetterWordHint word="mntr">{t('watchesUnknown')}</FourLetterWordHint>
            )}
            <MetricCharts view={view} />
          </GreyWhenStale>
        )}
      </LiveView>
    </>
  );
}
