import clsx from 'clsx';
import { CircleHelp } from 'lucide-react';
import { memo } from 'react';
import { useTranslations } from 'use-intl';
import { runQuery } from '@/components/live';
import { Badge } from '@/components/ui/badge';
import { ByteSize } from '@/components/ui/byte-size';
import { DayGroups } from '@/components/ui/day-groups';
import { PausablePane, usePausableList } from '@/components/ui/pausable-list';
import { type ChangePage, formatChangeId } from '@/lib/model/history-views';
import type { AuthoredChange } from '@/lib/model/sessions/past-session';
import { displayPath } from '@/lib/model/tree/display-names';
import { compareHexIds } from '@/lib/model/znode';
import type { TopicInput } from '@/server/actions/use-case-types';
import { SessionName } from '../session/session-name';
import { VersionRow } from '../versions/version-list';

/** As many as a sequence number has. */
const KEPT_CHARACTERS = 10;

interface ChangeListProps {
  latest: ChangePage;
  filter: TopicInput<'history.changes'>;
  openId: string | undefined;
  isHeld: boolean;
  onOpen(id: string): void;
}

export function ChangeList({ latest, filter, openId, isHeld, onOpen }: ChangeListProps) {
  const t = useTranslations('changes');
  const list = usePausableList<AuthoredChange>(latest, {
    keyOf: formatChangeId,
    isNewer: (one, other) => (compareHexIds(one.zxid, other.zxid) || one.index - other.index) > 0,
    readOlder: (last) =>
      runQuery('history.olderChanges', { ...filter, after: last && { zxid: last.zxid, index: last.index } }),
  });
  const ids = list.entries.map(formatChangeId);
  const tabStop = ids.find((id) => id === openId) ?? ids[0];
  return (
    <PausablePane list={list} label={t('list')} isHeld={isHeld} end={t('end')}>
      <DayGroups entries={list.entries} timeOf={({ time }) => time}>
        {(change) => {
          const id = formatChangeId(change);
          return (
            <ChangeRow
              key={id}
              {...{ id, change, onOpen }}
              showsPath={filter.recursive}
              isOpen={id === openId}
              isTabStop={id === tabStop}
            />
          );
        }}
      </DayGroups>
    </PausablePane>
  );
}

type ChangeRowProps = Pick<Parameters<typeof VersionRow>[0], 'id' | 'isOpen' | 'isTabStop' | 'onOpen'> & {
  change: AuthoredChange;
  showsPath: boolean;
};

const ChangeRow = memo(function ChangeRow({ change, showsPath, ...row }: ChangeRowProps) {
  const t = useTranslations('changes');
  const { type, time, path, cause, version, dataLength, isUnconfirmed } = change;
  return (
    <VersionRow {...row} type={type} time={time}>
      {showsPath && (
        <span className="flex min-w-0 flex-3">
          {path ? (
            <RowPath path={path} />
          ) : (
            <span className="truncate text-muted">{t('session', { id: change.session ?? '' })}</span>
          )}
        </span>
      )}
      <span className={clsx('flex min-w-0 flex-2 text-xs', showsPath && '@max-lg:hidden text-muted')}>
        <SessionName session={change.session} author={change.author} />
      </span>
      {isUnconfirmed && (
        <Badge tone="warn" icon={CircleHelp}>
          {t('unconfirmed')}
        </Badge>
      )}
      <span
        className={clsx(
          'flex w-40 shrink-0 justify-end gap-3 whitespace-nowrap text-muted text-xs tabular-nums',
          showsPath ? '@max-3xl:hidden' : '@max-lg:hidden',
        )}
      >
        {cause && t(`causes.${cause}`)}
        {type === 'setData' && version !== undefined && <span>{t('version', { version })}</span>}
        {dataLength !== undefined && (
          <span className="w-16 text-right">
            <ByteSize bytes={dataLength} />
          </span>
        )}
      </span>
    </VersionRow>
  );
});

/** A long path is cut in the middle. Its start says whose it is, and its end tells it from its siblings. */
function RowPath({ path }: { path: string }) {
  const shown = displayPath(path);
  const characters = [...shown];
  return (
    <span translate="no" title={shown} className="flex min-w-0 overflow-hidden whitespace-pre font-mono text-[12.5px]">
      <span className="overflow-hidden text-ellipsis">{characters.slice(0, -KEPT_CHARACTERS).join('')}</span>
      <span className="shrink-0">{characters.slice(-KEPT_CHARACTERS).join('')}</span>
    </span>
  );
}
