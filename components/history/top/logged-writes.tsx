import { RotateCw, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useConnections, useRead } from '@/components/live';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { urls } from '@/components/ui/urls';
import { hasRole } from '@/lib/model/access';
import type { SessionIdentity } from '@/lib/model/sessions/past-session';
import type { TopReport, WriteCounts } from '@/lib/model/top';
import { displayPath } from '@/lib/model/tree/display-names';
import type { HexId } from '@/lib/model/znode';
import type { QueryInput } from '@/server/actions/use-case-types';
import { PositionText } from '../files/coverage-summary';
import { SessionName } from '../session/session-name';
import { Figure, FigureList, Parts, PatternLinks, TopTable, useKeptParameters, useTopFormats } from './top-table';

type Filter = Omit<QueryInput<'top.writes'>, 'run'>;

/** What the transaction logs hold. It is counted once, so that the rows hold still. */
export function LoggedWrites({ filter }: { filter: Filter }) {
  const t = useTranslations('top.files');
  const { cluster } = useConnections();
  const [run, setRun] = useState(0);
  const live = useRead('top.writes', { ...filter, run });
  const span = live.data?.span;
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-6 overflow-y-auto pt-2 pb-4">
      <div className="-mb-4 flex flex-wrap items-center justify-between gap-x-4 px-4">
        <p>
          {span && (
            <>
              <PositionText position={span.from} /> – <PositionText position={span.to} />
            </>
          )}
        </p>
        <Button variant="ghost" icon={RotateCw} onClick={() => setRun(run + 1)}>
          {t('again')}
        </Button>
      </div>
      <LiveView
        live={live}
        isEmpty={({ bytes }) => bytes === 0}
        empty={<EmptyState icon={SearchX} title={t('nothing')} />}
      >
        {(report) => (
          <>
            <Totals {...report} />
            <Tables {...report} filter={filter} />
          </>
        )}
      </LiveView>
      {cluster && !hasRole(cluster.rights, 'admin', filter.path) && (
        <p className="px-4 text-muted text-xs">{t('limited')}</p>
      )}
    </div>
  );
}

function Totals({ bytes, writes, growth, isGrowthPartial, pathless }: TopReport) {
  const t = useTranslations('top.files');
  const format = useTopFormats();
  return (
    <FigureList>
      <Figure name={t('logged')} detail={t('writeCount', { count: writes })}>
        {format.bytes(bytes)}
      </Figure>
      <Figure
        name={t('growth')}
        detail={t(isGrowthPartial ? 'partialGrowth' : 'nodeGrowth', { change: format.signedCount(growth.nodes) })}
      >
        {format.signedBytes(growth.bytes)}
      </Figure>
      {pathless && (
        <>
          <Figure name={t('failedTransactions')} detail={t('inLog', { size: format.bytes(pathless.failedBytes) })}>
            {format.count(pathless.failed)}
          </Figure>
          <Figure name={t('sessionsOpened')} detail={t('inLog', { size: format.bytes(pathless.sessionBytes) })}>
            {format.count(pathless.sessionsOpened)}
          </Figure>
        </>
      )}
    </FigureList>
  );
}

type TablesProps = TopReport & { identities: Record<HexId, SessionIdentity>; filter: Filter };

function Tables({ paths, sessions, subtrees, identities, filter }: TablesProps) {
  const t = useTranslations('top');
  const format = useTopFormats();
  const { number } = useFormatter();
  const { period } = useKeptParameters();
  const by = filter.order === 'bytes' ? 'bytes' : 'writes';

  function sessionLink(session: HexId | null) {
    if (session === null) return <SessionName session={null} />;
    const { address, server } = identities[session] ?? {};
    const path = filter.path === '/' ? undefined : filter.path;
    return (
      <TextLink href={urls.history({ session, path, ...period })} className="*:whitespace-normal">
        <SessionName session={session} author={identities[session]} />
        {/* The audit log gives no port, so only the id tells one host's sessions apart. */}
        {address && !server && <code> {session}</code>}
      </TextLink>
    );
  }

  const part = (key: string, name: ReactNode, counts: WriteCounts, whole: WriteCounts) => (
    <li key={key} className="flex gap-1.5">
      {name}
      <span className="whitespace-nowrap">{number(counts[by] / whole[by], { style: 'percent' })}</span>
    </li>
  );
  const counts = [
    [t('columns.bytes'), (row: WriteCounts) => format.bytes(row.bytes)],
    [t('columns.writes'), (row: WriteCounts) => format.count(row.writes)],
  ] satisfies [string, unknown][];

  return (
    <div className="grid items-start gap-6 xl:grid-cols-2">
      <TopTable
        title={t('paths')}
        hint={t('files.pathsHint')}
        rows={paths}
        keyOf={({ pattern }) => pattern}
        name={[
          t('columns.path'),
          (row) => (
            <>
              <PatternLinks {...row} />
              <Parts>
                {row.sessions.map((one) => part(String(one.session), sessionLink(one.session), one, row))}
                {row.sessions.length === 0 && <li>{t('files.manySessions')}</li>}
              </Parts>
            </>
          ),
        ]}
        figures={counts}
        empty={t('files.noPaths')}
      />
      <TopTable
        title={t('files.sessions')}
        hint={t('files.sessionsHint')}
        rows={sessions}
        keyOf={({ session }) => String(session)}
        name={[
          t('columns.session'),
          (row) => (
            <>
              {sessionLink(row.session)}
              <Parts>
                {row.failed > 0 && <li>{t('files.failedCount', { count: row.failed })}</li>}
                {row.paths.map((one) =>
                  part(
                    one.pattern,
                    <code className="truncate" title={displayPath(one.pattern)}>
                      {displayPath(one.pattern)}
                    </code>,
                    one,
                    row,
                  ),
                )}
              </Parts>
            </>
          ),
        ]}
        figures={counts}
        empty={t('files.noSessions')}
      />
      <TopTable
        title={t('subtrees')}
        hint={t('files.subtreesHint')}
        rows={subtrees}
        keyOf={({ pattern }) => pattern}
        name={[t('columns.subtree'), (row) => <PatternLinks {...row} />]}
        figures={[
          [t('columns.bytes'), ({ bytes }) => format.signedBytes(bytes)],
          [t('columns.nodes'), ({ nodes }) => format.signedCount(nodes)],
        ]}
        empty={t('noGrowth')}
      />
    </div>
  );
}
