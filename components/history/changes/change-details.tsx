import clsx from 'clsx';
import { ChevronRight, FileQuestion, ListTree, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { runQuery, useRead } from '@/components/live';
import { IconButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { DetailField } from '@/components/ui/table';
import { linkAt, urls } from '@/components/ui/urls';
import type { Change } from '@/lib/model/history';
import { type OpenedChange, parseChangeId } from '@/lib/model/history-views';
import { useTreesAround } from '../files/use-history-status';
import { SessionFields } from '../session/session-fields';
import { SessionName } from '../session/session-name';
import { ChangeFields, DetailsBody, DetailsHeader, TimeField } from '../versions/details-frame';
import { VersionDiff } from '../versions/version-diff';
import { ChangeTypeBadge } from '../versions/version-list';
import { BurstNotice, RestoreActions } from './restore-actions';

interface ChangeDetailsProps {
  id: string;
  /** The path that the list of changes was asked for. */
  listedPath: string | undefined;
  /** It is given on the History screen. In the Tree, the node's pane already names the node. */
  onClose?: () => void;
}

/** What one change did, who made it, and how to undo it. */
export function ChangeDetails({ id, listedPath, onClose }: ChangeDetailsProps) {
  const t = useTranslations('changes');
  const tUi = useTranslations('ui');
  const parsed = parseChangeId(id);
  const live = useRead('history.change', parsed && { ...parsed, path: listedPath });
  const change = live.data?.change;
  return (
    <>
      {onClose && (
        <DetailsHeader path={change?.path} badge={change && <ChangeTypeBadge type={change.type} />}>
          <IconButton size="sm" icon={X} label={tUi('close')} onClick={onClose} />
        </DetailsHeader>
      )}
      <LiveView live={live}>
        {(opened) =>
          opened ? (
            <DetailsBody label={t('details')}>
              <ChangeFacts opened={opened} />
            </DetailsBody>
          ) : (
            <EmptyState icon={FileQuestion} title={t('unknown')} description={t('unknownHint')} />
          )
        }
      </LiveView>
    </>
  );
}

function ChangeFacts({ opened: { change, versions, burst } }: { opened: OpenedChange }) {
  const t = useTranslations('changes');
  const { zxid, index, time, path, isUnconfirmed } = change;
  return (
    <>
      {isUnconfirmed && <Notice tone="warn">{t('unconfirmedHint')}</Notice>}
      {burst && <BurstNotice burst={burst} />}
      <ChangeFields>
        <TimeField name={t('when')} time={time} zxid={zxid} />
        {change.cause && <DetailField name={t('why')}>{t(`reasons.${change.cause}`)}</DetailField>}
        <Author change={change} />
      </ChangeFields>
      {path !== null && versions && (
        <>
          <div className="flex shrink-0 flex-wrap items-center gap-2">
            <RestoreActions path={path} change={change} versions={versions} isPrimary={!burst?.isRootDeleted} />
            <TreeLinks path={path} change={change} />
          </div>
          <VersionDiff
            path={path}
            versions={versions}
            onReveal={() => runQuery('history.revealChange', { path, zxid, index })}
          />
        </>
      )}
    </>
  );
}

/** After a write, the diff matters more than the session's details, so they are folded. */
function Author({ change: { type, session, author } }: Pick<OpenedChange, 'change'>) {
  const t = useTranslations('changes');
  const [isOpen, setIsOpen] = useState(type !== 'create' && type !== 'setData' && type !== 'setAcl');
  if (session === null) return <SessionFields session={session} />;
  return (
    <>
      <DetailField name={t('who')}>
        <button
          type="button"
          aria-expanded={isOpen}
          className="flex max-w-full items-center gap-1 rounded-xs font-medium hover:text-accent"
          onClick={() => setIsOpen(!isOpen)}
        >
          <SessionName session={session} author={author} />
          <ChevronRight className={clsx('text-muted transition-transform', isOpen && 'rotate-90')} />
        </button>
      </DetailField>
      {isOpen && <SessionFields session={session} author={author} />}
    </>
  );
}

function TreeLinks({ path, change }: { path: string; change: Change }) {
  const t = useTranslations('changes');
  const instants = useTreesAround(change.zxid);
  if (!instants.before && !instants.after) return <p className="text-muted text-xs">{t('noTree')}</p>;
  return (
    <p className="ml-auto flex items-center gap-3 text-xs">
      {(['before', 'after'] as const).map(
        (side) =>
          instants[side] && (
            <TextLink key={side} href={linkAt(urls.tree(path), instants[side])} className="flex items-center gap-1">
              <ListTree className="size-3.5!" />
              {t(`tree.${side}`)}
            </TextLink>
          ),
      )}
    </p>
  );
}
