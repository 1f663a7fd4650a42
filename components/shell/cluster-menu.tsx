'use client';

import { useQuery } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { runQuery, switchCluster, useCluster, useConnections } from '@/components/live';
import { StateDot } from '@/components/ui/badge';
import { ClusterName } from '@/components/ui/cluster-name';
import { Menu, MenuItem } from '@/components/ui/menu';
import { useConfirmLeave } from '@/components/ui/unsaved-changes-guard';
import { currentUrlInCluster } from '@/components/ui/urls';

const REFRESH_MS = 2000;

export function ClusterMenu({ trigger }: { trigger: ReactElement }) {
  return (
    <Menu defaultOpen align="start" trigger={trigger}>
      <ClusterMenuItems />
    </Menu>
  );
}

/** It is mounted only while the menu is open, so the clusters' connections are polled only then. */
function ClusterMenuItems() {
  const t = useTranslations('shell');
  const { current, others } = useCluster();
  const confirmLeave = useConfirmLeave();
  // A switch loads the page afresh, which without the dashboard would end on the browser's error page.
  const { error } = useConnections().dashboard;
  const describe = useDescribeError();
  const { data: outcome } = useQuery({
    queryKey: ['cluster-connections'],
    queryFn: ({ signal }) => runQuery('clusters.list', {}, signal),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  const isUpByName = new Map(outcome?.status === 'ok' ? outcome.value.clusters.map(({ name, up }) => [name, up]) : []);

  return [current ?? [], others].flat().map((cluster) => {
    const up = isUpByName.get(cluster.name);
    return (
      <MenuItem
        key={cluster.name}
        textValue={cluster.name}
        aria-current={cluster === current}
        disabledReason={error && describe(error)}
        onSelect={() => cluster !== current && confirmLeave(() => switchCluster(currentUrlInCluster(cluster.name)))}
      >
        <ClusterName cluster={cluster} />
        <StateDot tone={up === undefined ? 'neutral' : up ? 'ok' : 'danger'} className="ml-auto pl-6 text-xs">
          {t(`connections.${up === undefined ? 'unknown' : up ? 'up' : 'down'}`)}
        </StateDot>
        <Check className={cluster === current ? 'text-accent' : 'invisible'} />
      </MenuItem>
    );
  });
}
