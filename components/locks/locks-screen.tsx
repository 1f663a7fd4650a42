'use client';

import clsx from 'clsx';
import { useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useConnections, useInstant, useLive } from '@/components/live';
import { useScreen } from '@/components/shell/screens';
import { EmptyState } from '@/components/ui/empty-state';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { GreyWhenStale } from '@/components/ui/stale-data';
import { urls } from '@/components/ui/urls';
import { useUrlState } from '@/components/ui/use-url-state';
import type { LockList } from '@/lib/model/locks/view';
import { isWithin } from '@/lib/model/paths';
import { ForceReleaseDialog, type ForceReleaseTarget } from './force-release-dialog';
import { LockNotices } from './lock-notices';
import { LockSection } from './lock-section';
import { sampleLockCommand } from './sample-lock-command';

export function LocksScreen() {
  const t = useTranslations('locks');
  const [path] = useUrlState('path');
  const [page] = useUrlState('page');
  const live = useLive('locks.within', path ? { path, page: pageIndex(page) } : { path: '/' });
  // Kept here, because a row is unmounted when its holder leaves.
  const [release, setRelease] = useState<ForceReleaseTarget>();
  return (
    <>
      <PageHeader title={t('title')} actions={path && <TextLink href={urls.locks()}>{t('showAll')}</TextLink>}>
        <p className={clsx('truncate text-muted', path && 'font-mono')}>{path || t('subtitle')}</p>
      </PageHeader>
      {live.data && <LockNotices list={live.data} path={path} />}
      <LiveView
        live={live}
        isEmpty={({ locks }) => locks.length === 0}
        empty={live.data && <NoLocks path={path} list={live.data} />}
      >
        {({ locks, omitted }) => (
          <GreyWhenStale className="relative flex flex-col gap-4 overflow-y-auto p-4">
            {locks.map((lock) => (
              <LockSection key={lock.path} lock={lock} isPaged={lock.path === path} onRelease={setRelease} />
            ))}
            {omitted > 0 && <Notice>{t('omitted', { count: omitted })}</Notice>}
          </GreyWhenStale>
        )}
      </LiveView>
      {release && <ForceReleaseDialog release={release} onClose={() => setRelease(undefined)} />}
    </>
  );
}

/** The URL counts pages from 1. */
function pageIndex(page = ''): number {
  return /^[1-9]\d{0,8}$/.test(page) ? Number(page) - 1 : 0;
}

function NoLocks({ path, list }: { path: string | undefined; list: LockList }) {
  const t = useTranslations('locks.empty');
  const lockRoots = useConnections().cluster?.lockRoots ?? [];
  const roots = useFormatter().list(lockRoots, { style: 'narrow' });
  const { icon } = useScreen('locks');
  const isPast = useInstant() !== undefined;
  if (list.denied.length > 0) return <EmptyState icon={icon} title={t('hidden')} />;
  if (list.searched === 'part' || list.otherEphemerals.count > 0)
    return <EmptyState icon={icon} title={t('noQueue')} />;
  const description = lockRoots.length > 0 ? t('description', { roots }) : t('noRoots');
  const isUnderRoots = !path || list.searched === 'roots';
  if (isPast) return <EmptyState icon={icon} title={isUnderRoots ? t('titleInPast') : t('hereInPast', { path })} />;
  if (isUnderRoots) {
    return <EmptyState icon={icon} title={t('title')} description={description} command={sampleLockCommand(600)} />;
  }
  const isWatched = lockRoots.some((root) => isWithin(path, root) || isWithin(root, path));
  return <EmptyState icon={icon} title={t('here', { path })} description={isWatched ? description : t('unwatched')} />;
}
