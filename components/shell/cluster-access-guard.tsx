'use client';

import { ServerOff, UserRoundX } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { switchCluster, useCluster } from '@/components/live';
import { ClusterName, clusterColour } from '@/components/ui/cluster-name';
import { EmptyState } from '@/components/ui/empty-state';
import { currentUrlInCluster } from '@/components/ui/urls';
import { UserButton } from './top-bar-menus';

/** Shows the page under its cluster's colour. If the user has no such cluster, it offers their other clusters. */
export function ClusterAccessGuard({ children }: { children: ReactNode }) {
  const { name, current, hasRole } = useCluster();
  if (!hasRole) return <NoRolePage />;
  if (name !== null && !current) return <UnknownClusterPage name={name} />;
  return (
    <>
      {current && (
        <div style={{ backgroundColor: clusterColour(current) }} className="fixed inset-x-0 top-0 z-50 h-1" />
      )}
      {children}
    </>
  );
}

function NoRolePage() {
  const t = useTranslations('signIn');
  const describe = useDescribeError();
  return (
    <NoAccessPage icon={UserRoundX} title={t('noRole')} description={describe({ code: 'NO_ROLE', details: {} })} />
  );
}

function UnknownClusterPage({ name }: { name: string }) {
  const t = useTranslations('shell.clusters');
  const describe = useDescribeError();
  const { others } = useCluster();
  return (
    <NoAccessPage
      icon={ServerOff}
      title={t('unknown')}
      description={describe({ code: 'NO_CLUSTER', details: { name } })}
      action={
        <div className="flex flex-wrap justify-center gap-1">
          {others.map((cluster) => (
            <button
              key={cluster.name}
              type="button"
              onClick={() => switchCluster(currentUrlInCluster(cluster.name))}
              className="flex rounded-lg p-1 hover:bg-hover"
            >
              <ClusterName cluster={cluster} />
            </button>
          ))}
        </div>
      }
    />
  );
}

/** It replaces the screens, but keeps the user's menu, so that they can sign out. */
function NoAccessPage(props: ComponentProps<typeof EmptyState>) {
  return (
    <div className="flex h-dvh flex-col">
      <title>{`${props.title} · Zoodeck`}</title>
      <header className="flex h-11 shrink-0 items-center justify-end px-2">
        <UserButton />
      </header>
      <main className="flex flex-1">
        <h1 className="sr-only">{props.title}</h1>
        <EmptyState {...props} />
      </main>
    </div>
  );
}
