import { EyeOff } from 'lucide-react';
import { useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import { ByteSize } from '@/components/ui/byte-size';
import { DayGroups } from '@/components/ui/day-groups';
import { PausablePane, usePausableList } from '@/components/ui/pausable-list';
import type { PinnedChange } from '@/lib/model/activity/pin-history';
import { ok } from '@/lib/model/outcome';
import { VersionRow } from '../versions/version-list';

interface PinnedChangeListProps {
  changes: PinnedChange[];
  openId: number | undefined;
  isHeld: boolean;
  onOpen(id: string): void;
}

export function PinnedChangeList({ changes, openId, isHeld, onOpen }: PinnedChangeListProps) {
  const t = useTranslations('pinned');
  const tChanges = useTranslations('changes');
  const latest = useMemo(() => ({ entries: changes, hasOlder: false }), [changes]);
  const list = usePausableList(latest, {
    keyOf: ({ id }) => id,
    isNewer: (one, other) => one.id > other.id,
    readOlder: async () => ok({ entries: [], hasOlder: false }),
  });
  const shown = list.entries.flatMap(({ type, ...change }) => (type === 'pruned' ? [] : { type, ...change }));
  const tabStop = (shown.find(({ id }) => id === openId) ?? shown[0])?.id;
  const end = t(shown.length < list.entries.length ? 'endPruned' : 'end');
  return (
    <PausablePane list={list} label={tChanges('list')} isHeld={isHeld} end={end}>
      <DayGroups entries={shown} timeOf={({ time }) => time}>
        {({ id, type, time, user, unseen, skipped, omitted, stat }) => (
          <VersionRow
            key={id}
            id={`${id}`}
            {...{ type, time, onOpen }}
            isOpen={id === openId}
            isTabStop={id === tabStop}
          >
            <span className="flex min-w-0 flex-1 items-center gap-1.5 overflow-hidden text-xs">
              {user !== null && (
                <span translate="no" className="truncate">
                  {user}
                </span>
              )}
              {unseen && <Badge icon={EyeOff}>{t('gap')}</Badge>}
              {skipped > 0 && <Badge>{t('skipped', { count: skipped })}</Badge>}
              {omitted && type !== 'hidden' && <Badge tone="warn">{t('noData')}</Badge>}
            </span>
            {stat && type !== 'delete' && type !== 'hidden' && (
              <span className="flex @max-lg:hidden shrink-0 gap-3 whitespace-nowrap text-muted text-xs tabular-nums">
                {type === 'setData' && <span>{tChanges('version', { version: stat.version })}</span>}
                <span className="w-18 text-right">
                  <ByteSize bytes={stat.dataLength} />
                </span>
              </span>
            )}
          </VersionRow>
        )}
      </DayGroups>
    </PausablePane>
  );
}
