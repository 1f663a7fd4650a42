import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDescribeError } from '@/components/i18n/use-describe-error';
import { usePhrase } from '@/components/i18n/use-phrase';
import { useConnections, useLive } from '@/components/live';
import { Badge } from '@/components/ui/badge';
import { FourLetterWordHint } from '@/components/ui/four-letter-word-hint';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { Notice } from '@/components/ui/notice';
import { urls } from '@/components/ui/urls';
import { maySee } from '@/lib/model/access';
import { FOUR_LETTER_WORDS } from '@/lib/model/ensemble/types';
import type { ErrorInfo } from '@/lib/model/errors';
import { operationName, type ServerLoad, type TopOrder } from '@/lib/model/top';
import type { HexId } from '@/lib/model/znode';
import { SessionName } from '../session/session-name';
import { Figure, FigureList, Parts, PatternLinks, TopTable, useTopFormats } from './top-table';

interface ServerLoadViewProps {
  order: TopOrder;
  hasFiles: boolean;
  /** Comes before the tables, whose lengths change, so that it does not move. */
  children: ReactNode;
}

/** What the servers' own counters say, kept current. */
export function ServerLoadView({ order, hasFiles, children }: ServerLoadViewProps) {
  return (
    <LiveView live={useLive('top.load', {})}>
      {(load) => (
        <>
          <div className="flex flex-col gap-2">
            <Totals {...load} />
            <Notes notes={load.notes} />
          </div>
          <div className="grid items-start gap-6 xl:grid-cols-2">
            {children}
            <div className="flex min-w-0 flex-col gap-6">
              <Clients {...load} />
              {load.topLevel && <TopLevel rows={load.topLevel} order={order} hasFiles={hasFiles} />}
            </div>
          </div>
        </>
      )}
    </LiveView>
  );
}

function Totals(load: ServerLoad) {
  const t = useTranslations('top.live');
  const format = useTopFormats();
  const level = (value: number | null, text: (value: number) => string) =>
    value === null ? t('unknown') : text(value);
  const rate = (value: number | null, text: (value: number) => string) =>
    value === null ? undefined : t('perSecond', { value: text(value) });
  const noRate = t(load.seconds === 0 && load.nodes !== null ? 'measuring' : 'unknown');
  return (
    <>
      <h2 className="px-4 font-semibold">{t('title')}</h2>
      <FigureList>
        <Figure name={t('transactions')} detail={t('period', { seconds: Math.round(load.seconds) })}>
          {rate(load.transactionsPerSecond, format.count) ?? noRate}
        </Figure>
        <Figure name={t('written')} detail={t('writtenHint')}>
          {rate(load.bytesPerSecond, format.bytes) ?? noRate}
        </Figure>
        <Figure name={t('nodes')} detail={rate(load.nodesPerSecond, format.signedCount)}>
          {level(load.nodes, format.count)}
        </Figure>
        <Figure name={t('dataSize')} detail={rate(load.dataBytesPerSecond, format.signedBytes)}>
          {level(load.dataBytes, format.bytes)}
        </Figure>
        {load.disks.map(({ server, bytes, logBytes }) => (
          <Figure
            key={server}
            name={t('disk')}
            detail={
              <>
                <code>{server}</code> {logBytes !== null && t('logs', { size: format.bytes(logBytes) })}
              </>
            }
          >
            {format.bytes(bytes)}
          </Figure>
        ))}
        {load.disks.length === 0 && <Figure name={t('disk')}>{t('unknown')}</Figure>}
      </FigureList>
    </>
  );
}

/** One line of zoo.cfg allows all the commands, so it is shown once. */
export function Notes({ notes }: { notes: readonly ErrorInfo[] }) {
  const describe = useDescribeError();
  const refusal = notes.find(({ code }) => code === 'TOP_WORD_REFUSED');
  const word = FOUR_LETTER_WORDS.find((known) => known === refusal?.details.variant);
  if (notes.length === 0) return null;
  return (
    <Notice className="mx-4">
      {notes.map(describe).map((text) => (
        <p key={text}>{text}</p>
      ))}
      {word && <FourLetterWordHint word={word} className="mt-2" />}
    </Notice>
  );
}

function Clients({ clients, seconds }: ServerLoad) {
  const t = useTranslations('top');
  const format = useTopFormats();
  const say = usePhrase();
  const { cluster } = useConnections();
  const whyUnknown =
    cluster && !maySee(cluster.rights, '/') ? 'clientsDenied' : seconds === 0 ? 'measuring' : 'clientsUnknown';
  return (
    <TopTable
      title={t('live.clients')}
      hint={t('live.clientsHint')}
      rows={clients ?? []}
      keyOf={({ session }) => session}
      name={[
        t('columns.session'),
        ({ session, address, server, operations, wasWriting }) => (
          <>
            <LiveSessionLink session={session} address={address} />{' '}
            {wasWriting && <Badge tone="warn">{t('live.writing')}</Badge>}
            <Parts>
              <li>
                {operations.map((code) => say(operationName(code))).join(' · ')} → <code>{server}</code>
              </li>
            </Parts>
          </>
        ),
      ]}
      figures={[[t('columns.packetRate'), ({ packetsPerSecond }) => format.count(packetsPerSecond)]]}
      empty={t(`live.${clients ? 'noClients' : whyUnknown}`)}
    />
  );
}

/** With the name that the Sessions screen has for it. */
export function LiveSessionLink({ session, address }: { session: HexId; address?: string }) {
  const { isOwn = false, clientName, process, location } = useLive('sessions.details', { id: session }).data ?? {};
  return (
    <TextLink href={urls.sessions(session)} className="*:whitespace-normal">
      <SessionName session={session} author={{ isOwn, clientName, process, address: address ?? location?.address }} />
    </TextLink>
  );
}

function TopLevel({
  rows,
  order,
  hasFiles,
}: { rows: NonNullable<ServerLoad['topLevel']> } & Omit<ServerLoadViewProps, 'children'>) {
  const t = useTranslations('top');
  const format = useTopFormats();
  const by = order === 'bytes' ? 'bytesPerSecond' : 'writesPerSecond';
  return (
    <TopTable
      title={t('live.topLevel')}
      hint={t('live.topLevelHint')}
      rows={rows.toSorted((a, b) => b[by] - a[by])}
      keyOf={({ path }) => path}
      name={[t('columns.subtree'), ({ path }) => <PatternLinks pattern={path} path={path} hasFiles={hasFiles} />]}
      figures={[
        [t('columns.byteRate'), ({ bytesPerSecond }) => format.bytes(bytesPerSecond)],
        [t('columns.writeRate'), ({ writesPerSecond }) => format.count(writesPerSecond)],
      ]}
      empty={t('live.noWrites')}
    />
  );
}
