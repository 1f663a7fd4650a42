'use client';

import type { ComponentType } from 'react';
import { useTranslations } from 'use-intl';
import { PageHeader } from '@/components/ui/page-header';
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs';
import { useUrlState } from '@/components/ui/use-url-state';
import { ChangesTab } from './changes/changes-tab';
import { CompareTab } from './compare/compare-tab';
import { TopTab } from './top/top-tab';

const TABS = ['changes', 'compare', 'top'] as const;

/** They share the query parameters `path`, `from` and `to`, so a change of tab keeps the subtree and the period. */
const PANELS: Record<(typeof TABS)[number], ComponentType> = {
  changes: ChangesTab,
  compare: CompareTab,
  top: TopTab,
};

export function HistoryScreen() {
  const t = useTranslations('history');
  const [inUrl, setTab] = useUrlState('tab');
  const tab = TABS.find((name) => name === inUrl) ?? 'changes';
  const Panel = PANELS[tab];
  return (
    <Tabs className="flex-1" value={tab} onValueChange={(next) => setTab(next === 'changes' ? undefined : next)}>
      <PageHeader title={t('title')}>
        <TabList aria-label={t('title')} className="h-12 border-b-0 *:h-12">
          {TABS.map((name) => (
            <Tab key={name} value={name}>
              {t(`tabs.${name}`)}
            </Tab>
          ))}
        </TabList>
      </PageHeader>
      {TABS.map((name) => (
        <TabPanel key={name} value={name} className="flex flex-col data-[state=inactive]:hidden">
          {name === tab && <Panel />}
        </TabPanel>
      ))}
    </Tabs>
  );
}
