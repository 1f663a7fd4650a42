'use client';

import { Info, SlidersHorizontal } from 'lucide-react';
import { memo, useId, useState } from 'react';
import { useTranslations } from 'use-intl';
import { OnlyInPresent, useDeniedReason } from '@/components/live';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copyable';
import { Notice } from '@/components/ui/notice';
import { Tooltip } from '@/components/ui/tooltip';
import { countSlotsByState, type SlotCountSource, type SlotGroup, slotFolderOf } from '@/lib/model/slots';
import { OccupancyBadge } from './occupancy-badge';
import { ResizeDialog } from './resize-dialog';
import { SlotGrid } from './slot-grid';
import { SlotTimeline } from './timeline/slot-timeline';
import { UnusedSlotsHint } from './unused-slots-hint';

export const SlotGroupSection = memo(function SlotGroupSection({ group }: { group: SlotGroup }) {
  const t = useTranslations('slots');
  const headingId = useId();
  return (
    <section aria-labelledby={headingId} className="flex flex-col gap-3 border-b p-4">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <h2 id={headingId} className="wrap-anywhere font-mono font-semibold">
          {group.prefix}
        </h2>
        <CopyButton text={group.prefix} className="-mx-1.5" />
        <OccupancyBadge count={group.count} occupancy={countSlotsByState(group)} />
        <CountSourceLabel source={group.countSource} />
        <ResizeButton group={group} />
      </div>
      {group.groupNodeProblem && <Notice tone="warn">{t(`groupNode.${group.groupNodeProblem}`)}</Notice>}
      <SlotGrid group={group} />
      {group.omitted > 0 && <Notice>{t('omitted', { count: group.omitted })}</Notice>}
      <OnlyInPresent>
        <UnusedSlotsHint group={group} />
        <SlotTimeline group={group} />
      </OnlyInPresent>
    </section>
  );
});

function ResizeButton({ group }: { group: SlotGroup }) {
  const t = useTranslations('slots');
  const [isOpen, setOpen] = useState(false);
  const { countSource, groupNodeProblem: error } = group;
  const deniedReason = useDeniedReason()([slotFolderOf(group.prefix)]);
  // A resize overwrites a damaged group node.
  const isWritable = countSource === 'stored' || error === 'damaged';
  return (
    <>
      <Button
        size="sm"
        icon={SlidersHorizontal}
        disabledReason={deniedReason ?? (isWritable ? undefined : t(error ? `groupNode.${error}` : 'resize.notStored'))}
        onClick={() => setOpen(true)}
      >
        {t('resize.action')}
      </Button>
      {isOpen && <ResizeDialog group={group} onClose={() => setOpen(false)} />}
    </>
  );
}

function CountSourceLabel({ source }: { source: SlotCountSource }) {
  const t = useTranslations('slots.count');
  if (source !== 'inferred') return <span className="whitespace-nowrap text-muted text-xs">{t(source)}</span>;
  return (
    <Tooltip content={t('inferredHint')}>
      <button type="button" className="flex cursor-help items-center gap-1 whitespace-nowrap text-muted text-xs">
        {t(source)}
        <Info className="size-3.5" />
      </button>
    </Tooltip>
  );
}
