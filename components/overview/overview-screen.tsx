'use client';

import { useTranslations } from 'use-intl';
import { useConnections, useLive } from '@/components/live';
import { useLazy } from '@/components/ui/lazy-loading';
import { PageHeader } from '@/components/ui/page-header';
import type { SlotGroup } from '@/lib/model/slots';
import { ActivityCard } from './activity-card';
import { HealthSummary } from './health-summary';
import { ScreenSummaries } from './screen-summaries';
import { SettingsNotice } from './settings-notice';
import { useOverviewData } from './use-overview-data';

export function OverviewScreen() {
  const t = useTranslations('overview');
  const { cluster, zookeeper } = useConnections();
  const data = useOverviewData();
  const demoGroups = useLive('slots.groups', cluster?.demo ? {} : undefined).data;
  const demoGroup = zookeeper.up && demoGroups?.find(({ prefix }) => prefix === cluster?.demo?.slotPrefix);
  return (
    <>
      <PageHeader title={t('title')} />
      <div className="relative overflow-y-auto p-4">
        <div className="flex max-w-7xl flex-col gap-4">
          <SettingsNotice />
          <HealthSummary data={data} />
          {demoGroup && <DemoInvitation group={demoGroup} />}
          <ScreenSummaries data={data} />
          <ActivityCard />
        </div>
      </div>
    </>
  );
}

/** Only the demo shows the grid here, and it brings its dialogs along. */
const loadSlotGrid = async () => (await import('@/components/slots/slot-grid')).SlotGrid;

function DemoInvitation({ group }: { group: SlotGroup }) {
  const t = useTranslations('overview.demo');
  const SlotGrid = useLazy(loadSlotGrid);
  if (!SlotGrid) return null;
  return (
    <section
      aria-label={t('title')}
      className="grid gap-x-8 gap-y-3 rounded-lg border bg-canvas p-4 xl:grid-cols-[1fr_minmax(0,2.5fr)]"
    >
      <div className="self-center xl:pl-2">
        <h2 className="font-semibold text-base">{t('title')}</h2>
        <p className="text-muted">{t('description')}</p>
      </div>
      <SlotGrid group={group} />
    </section>
  );
}
