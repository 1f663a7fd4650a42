'use client';

import clsx from 'clsx';
import { Server } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { useCluster, useConnections } from '@/components/live';
import { TimeButton } from '@/components/past/past-frame';
import { Badge, StateDot } from '@/components/ui/badge';
import { Copyable } from '@/components/ui/copyable';
import { CommandPalette } from './command-palette';
import { ClusterSwitcher, UserButton } from './top-bar-menus';

export function TopBar() {
  const t = useTranslations('shell');
  const { dashboard, zookeeper, cluster } = useConnections();
  const { hasServers } = useCluster();
  return (
    <header className="flex h-11 shrink-0 items-center gap-4 pr-2 pl-4">
      <div className="flex min-w-0 flex-1 items-center gap-2">
        <ClusterSwitcher />
        {cluster?.demo && <Badge tone="accent">{t('demo')}</Badge>}
        {!hasServers && <Badge>{t('filesOnly')}</Badge>}
        {cluster?.hosts && !cluster.demo && <Server className="text-muted" />}
        {cluster?.hosts && <Copyable text={cluster.hosts} className="text-xs" />}
      </div>
      <ul aria-label={t('connections.label')} className="flex gap-4 text-xs">
        <ConnectionIndicator name="dashboard" up={dashboard.up} />
        {hasServers && <ConnectionIndicator name="zookeeper" up={zookeeper.up} />}
      </ul>
      <div className="flex items-center gap-1.5">
        <TimeButton />
        <CommandPalette />
        <UserButton />
      </div>
    </header>
  );
}

const tones = { up: 'ok', down: 'danger', unknown: 'neutral' } as const;

function ConnectionIndicator({ name, up }: { name: 'dashboard' | 'zookeeper'; up: boolean | undefined }) {
  const t = useTranslations('shell.connections');
  const state = up === undefined ? 'unknown' : up ? 'up' : 'down';
  return (
    <li title={t(`${name}Hint`)} className="flex">
      <StateDot tone={tones[state]}>
        <span className={clsx(up && 'max-sm:sr-only')}>
          {t(name)}{' '}
          <span className={clsx(state === 'down' ? 'font-medium text-danger' : 'text-muted')}>{t(state)}</span>
        </span>
      </StateDot>
    </li>
  );
}
