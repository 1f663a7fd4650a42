'use client';

import clsx from 'clsx';
import { useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { screens } from '@/components/frame/screens';
import { useLinks, useLive } from '@/components/live';
import { EmptyState } from '@/components/ui/empty-state';
import { TextLink } from '@/components/ui/link';
import { LiveArea } from '@/components/ui/live-area';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { urls } from '@/components/ui/urls';
import { useUrlState } from '@/components/ui/use-url-state';
import { LockSection } from './lock-section';
import { type Release, ReleaseDialog } from './release-dialog';
import { sampleLockCommand } from './sample';

export function LocksScreen() {
  const t = useTranslations('locks');
  const format = useFormatter();
  const [path] = useUrlState('path');
  const [page] = useUrlState('page');
  const live = useLive('locks.within', path ? { path, page: pageIndex(page) } : { path: '/' });
  // Here rather than in a row, which goes when its holder does.
  const [release, setRelease] = useState<Release>();
  return (
    <>
      <PageHeader title={t('title')} actions={path && <TextLink href={urls.locks()}>{t('showAll')}</TextLink>}>
        <p className={clsx('truncate text-muted', path && 'font-mono')}>{path || t('subtitle')}</p>
      </PageHeader>
      {live.data && live.data.denied.length > 0 && (
        <Notice flush tone="warn">
          {t('denied', { paths: format.list(live.data.denied, { style: 'narrow' }) })}
        </Notice>
      )}
      <LiveView
        live={live}
        isEmpty={({ locks }) => locks.length === 0}
        empty={<NoLocks path={path} isHidden={Boolean(live.data?.denied.length)} />}
      >
        {({ locks, omitted }) => (
          <LiveArea className="relative flex flex-col gap-4 overflow-y-auto p-4">
            {locks.map((lock) => (
              <LockSection key={lock.path} lock={lock} isPaged={lock.path === path} onRelease={setRelease} />
            ))}
            {omitted > 0 && <Notice>{t('omitted', { count: omitted })}</Notice>}
          </LiveArea>
        )}
      </LiveView>
      {release && <ReleaseDialog release={release} onClose={() => setRelease(undefined)} />}
    </>
  );
}

/** The address counts pages from 1. */
function pageIndex(page = ''): number {
  return /^[1-9]\d{0,8}$/.test(page) ? Number(page) - 1 : 0;
}

function NoLocks({ path, isHidden }: { path: string | undefined; isHidden: boolean }) {
  const t = useTranslations('locks.empty');
  const roots = useFormatter().list(useLinks().cluster?.lockRoots ?? [], { style: 'narrow' });
  if (isHidden) return <EmptyState icon={screens.locks.icon} title={t('hidden')} />;
  return (
    <EmptyState
      icon={screens.locks.icon}
      title={path ? t('here', { path }) : t('title')}
      description={t('description', { roots })}
      command={path ? undefined : sampleLockCommand(600)}
    />
  );
}
