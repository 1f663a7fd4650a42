'use client';

import { useTranslations } from 'use-intl';
import { OnlyInPresent, useInstant, useLive } from '@/components/live';
import { useScreen } from '@/components/shell/screens';
import { EmptyState } from '@/components/ui/empty-state';
import { FourLetterWordHint } from '@/components/ui/four-letter-word-hint';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { PageHeader } from '@/components/ui/page-header';
import { urls } from '@/components/ui/urls';
import { useUrlState } from '@/components/ui/use-url-state';
import { hasSlot, isLibraryHolder, type SlotGroup } from '@/lib/model/slots';
import { SlotGroupList } from './slot-group-list';

export function SlotsScreen() {
  const t = useTranslations('slots');
  const live = useLive('slots.groups', {});
  const [path] = useUrlState('path');
  const fromUrl = live.data?.find((group) => group.prefix === path || hasSlot(group, path ?? ''));
  const shown = fromUrl ? [fromUrl] : (live.data ?? []);
  const total = live.data?.length ?? 0;
  const showAll = shown.length < total && <TextLink href={urls.slots()}>{t('showAll', { count: total })}</TextLink>;
  return (
    <>
      <PageHeader title={t('title')} actions={showAll}>
        <p className="truncate text-muted">{t('subtitle')}</p>
      </PageHeader>
      <LiveView live={live} isEmpty={(groups) => groups.length === 0} empty={<NoSlots />}>
        {() => (
          <SlotGroupList groups={shown}>
            {shown.some(hasNamelessHolder) && (
              <OnlyInPresent>
                <AddressesUnknown />
              </OnlyInPresent>
            )}
          </SlotGroupList>
        )}
      </LiveView>
    </>
  );
}

function hasNamelessHolder({ slots }: SlotGroup): boolean {
  return slots.some((slot) => slot.state === 'held' && !isLibraryHolder(slot.holder));
}

function AddressesUnknown() {
  const t = useTranslations('slots');
  if (!useLive('sessions.places', {}).data?.coverage.refused.length) return null;
  return (
    <FourLetterWordHint word="cons" className="p-4">
      {t('addressesUnknown')}
    </FourLetterWordHint>
  );
}

function NoSlots() {
  const t = useTranslations('slots.empty');
  const { icon } = useScreen('slots');
  if (useInstant()) return <EmptyState icon={icon} title={t('titleInPast')} />;
  // The example uses its own group. In a real group, it would take a slot from the members that do the work.
  const command = 'zoodeck slot run /zoodeck-example --count 1 -- sleep 600';
  return <EmptyState icon={icon} title={t('title')} description={t('description')} command={command} />;
}
