import { X } from 'lucide-react';
import { useFormatter, useTranslations } from 'use-intl';
import { SessionHistory } from '@/components/history/session/session-history';
import { usePhrase } from '@/components/i18n/use-phrase';
import { useLiveWindow } from '@/components/live';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copyable';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { DetailField } from '@/components/ui/table';
import { RelativeTime } from '@/components/ui/time';
import { urls } from '@/components/ui/urls';
import { setUrlState } from '@/components/ui/use-url-state';
import type { SessionDetails } from '@/lib/model/sessions/types';
import type { HexId } from '@/lib/model/znode';
import { EphemeralNodeList, useEphemeralNodes } from './ephemeral-node-list';

interface SessionPaneProps {
  id: HexId;
  /** Whether the user's role covers only part of the tree. */
  isLimited: boolean;
}

export function SessionPane({ id, isLimited }: SessionPaneProps) {
  const t = useTranslations('sessions');
  const live = useLiveWindow('sessions.details', { id });

  return (
    <section
      aria-label={t('session', { id })}
      className="flex min-h-0 flex-col max-lg:flex-[2] max-lg:border-t lg:w-2/5 lg:max-w-lg lg:border-l"
    >
      <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-2 pl-4">
        <h2 className="min-w-0 font-semibold">
          <Copyable text={id} />
        </h2>
        {live.data?.isOwn && <Badge tone="accent">{t('own')}</Badge>}
        <IconButton icon={X} label={t('close')} className="ml-auto" onClick={() => setUrlState({ id: undefined })} />
      </div>
      {/* The list beside it says how old the data is. */}
      {live.data ? (
        <SessionFields id={id} session={live.data} isLimited={isLimited} />
      ) : (
        <LiveView live={live}>{() => null}</LiveView>
      )}
    </section>
  );
}

function SessionFields({ id, session, isLimited }: SessionPaneProps & { session: SessionDetails }) {
  const t = useTranslations('sessions');
  const format = useFormatter();
  const { location, clientName, process, coverage } = session;
  const say = usePhrase();
  const ephemerals = useEphemeralNodes(id);
  const hint = ephemerals.nodes.find((node) => node.hint)?.hint;
  const unknown = <span className="text-muted">{t('unknown')}</span>;

  return (
    <div className="flex flex-col gap-4 overflow-auto p-4">
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-2">
        {process && (
          <DetailField name={t('columns.name')}>
            <TextLink translate="no" href={urls.systems(process.system, 'members')}>
              {say(process.title)}
            </TextLink>
          </DetailField>
        )}
        <DetailField name={t('columns.address')}>
          {location ? <Copyable text={location.address} /> : unknown}
        </DetailField>
        <DetailField name={t('columns.server')}>{location ? <Copyable text={location.server} /> : unknown}</DetailField>
        {clientName && <DetailField name={t('columns.clientName')}>{clientName}</DetailField>}
        {hint && !location && (
          <DetailField name={t('hint')}>
            <Copyable text={hint} />
            <p className="text-muted text-xs">{t('hintSource')}</p>
          </DetailField>
        )}
        {location?.since ? (
          <DetailField name={t('connected')}>
            <RelativeTime time={location.since} />
          </DetailField>
        ) : null}
        {location?.timeout ? (
          <DetailField name={t('timeout')}>
            {format.number(location.timeout / 1000, { style: 'unit', unit: 'second', unitDisplay: 'long' })}
          </DetailField>
        ) : null}
      </dl>
      {!location && coverage && coverage.state !== 'not-allowed' && (
        <Notice>{t(isLimited ? 'unlistedOrHidden' : 'unlisted')}</Notice>
      )}
      {/* The key makes it ask again once the session has gone. */}
      <SessionHistory key={`${!location}`} id={id} isConnected={Boolean(location)} />
      <EphemeralNodeList session={session} ephemerals={ephemerals} isLimited={isLimited} />
    </div>
  );
}
