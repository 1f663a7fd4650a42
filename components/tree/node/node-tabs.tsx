import { createContext, memo, type ReactNode, use } from 'react';
import { useTranslations } from 'use-intl';
import { useInstant } from '@/components/live';
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs';
import { setUrlState, useUrlState } from '@/components/ui/use-url-state';

const TABS = ['data', 'stat', 'acl', 'events', 'history'] as const;
type NodeTab = (typeof TABS)[number];
type Panels = Record<NodeTab, ReactNode>;

/** The panels pass the tabs by, so that a write to the node renders only the panel that shows it. */
const PanelsContext = createContext<Partial<Panels>>({});

/** Events are what a watch reports from now on. */
function useTabs(): readonly NodeTab[] {
  return useInstant() ? TABS.filter((name) => name !== 'events') : TABS;
}

export function useNodeTab(): NodeTab {
  const [inUrl] = useUrlState('tab');
  return useTabs().find((name) => name === inUrl) ?? 'data';
}

export function NodeTabs({ isDirty, panels }: { isDirty: boolean; panels: Panels }) {
  return (
    <PanelsContext value={panels}>
      <TabFrame isDirty={isDirty} />
    </PanelsContext>
  );
}

const TabFrame = memo(function TabFrame({ isDirty }: { isDirty: boolean }) {
  const t = useTranslations('tree.tabs');
  const tData = useTranslations('treeData');
  const tabs = useTabs();
  return (
    <Tabs
      className="flex-1"
      value={useNodeTab()}
      onValueChange={(next) => setUrlState({ tab: next === 'data' ? undefined : next }, { replace: true })}
    >
      <TabList aria-label={t('label')}>
        {tabs.map((name) => (
          <Tab key={name} value={name}>
            {t(name)}
            {name === 'data' && isDirty && (
              <span role="img" aria-label={tData('unsaved')} className="size-1.5 rounded-full bg-accent" />
            )}
          </Tab>
        ))}
      </TabList>
      {tabs.map((name) => (
        <TabPanel
          key={name}
          value={name}
          // The editor keeps its cursor and its undo, and the events go on being collected.
          forceMount={name === 'data' || name === 'events' || undefined}
          className="flex flex-col overflow-y-auto data-[state=inactive]:hidden"
        >
          <Panel name={name} />
        </TabPanel>
      ))}
    </Tabs>
  );
});

function Panel({ name }: { name: NodeTab }) {
  return use(PanelsContext)[name];
}
