import { LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import { useTranslations } from 'use-intl';
import { newScanId, useTreeScan } from '@/components/tree/use-tree-scan';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/field';
import { TextFilter } from '@/components/ui/log-filter-bar';
import { ErrorNotice } from '@/components/ui/notice';
import { type ChangeSample, DEFAULT_SAMPLE_SECONDS, type TopOrder } from '@/lib/model/top';
import { displayPath } from '@/lib/model/tree/display-names';
import type { TopicInput } from '@/server/actions/use-case-types';
import { LiveSessionLink, Notes } from './server-load-view';
import { Parts, PatternLinks, TopTable, useTopFormats } from './top-table';

const DURATIONS = [3, DEFAULT_SAMPLE_SECONDS, 30, 60];

interface ViewProps {
  order: TopOrder;
  hasFiles: boolean;
}

/** A sample puts load on a server, so it runs only when the user asks. `mistake` says what is wrong with the typed path. */
export function ChangeSampler({ path, mistake, ...view }: ViewProps & { path: string; mistake: string | undefined }) {
  const t = useTranslations('top.sample');
  const [seconds, setSeconds] = useState(DEFAULT_SAMPLE_SECONDS);
  const [request, setRequest] = useState<TopicInput<'top.sample'>>();
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <section className="flex flex-col gap-2 px-4">
        <div>
          <h2 className="font-semibold">{t('title')}</h2>
          <p className="text-muted text-xs">{t('hint')}</p>
        </div>
        <div className="flex flex-wrap gap-2">
          <TextFilter name="path" label={t('path')} />
          <Select
            aria-label={t('duration')}
            value={seconds}
            onChange={({ target }) => setSeconds(Number(target.value))}
          >
            {DURATIONS.map((value) => (
              <option key={value} value={value}>
                {t('seconds', { seconds: value })}
              </option>
            ))}
          </Select>
          <Button
            variant="primary"
            disabledReason={mistake}
            onClick={() => setRequest({ path, seconds, run: newScanId() })}
          >
            {t('start')}
          </Button>
        </div>
      </section>
      {request && <Sample key={request.run} request={request} {...view} />}
    </div>
  );
}

function Sample({ request, ...view }: ViewProps & { request: TopicInput<'top.sample'> }) {
  const t = useTranslations('top.sample');
  const { result, error } = useTreeScan('top.sample', request);
  const path = () => <code>{displayPath(request.path)}</code>;
  if (error) return <ErrorNotice error={error} className="mx-4" />;
  return (
    <>
      <p role="status" className="wrap-anywhere px-4">
        {!result && <LoaderCircle className="mr-1.5 inline animate-spin" />}
        {result
          ? t.rich('seen', { count: result.writes, seconds: result.seconds, path })
          : t.rich('running', { seconds: request.seconds, path })}
      </p>
      {result && <Notes notes={result.notes} />}
      {result && result.writes > 0 && <SampleTables {...result} {...view} />}
    </>
  );
}

function SampleTables({ seconds, paths, subtrees, order, hasFiles }: ChangeSample & ViewProps) {
  const t = useTranslations('top');
  const format = useTopFormats();
  return (
    <>
      <TopTable
        title={t('paths')}
        hint={t('sample.pathsHint')}
        rows={paths[order]}
        keyOf={({ pattern }) => pattern}
        name={[
          t('columns.path'),
          ({ pattern, path, creates, deletes, owners }) => (
            <>
              <PatternLinks {...{ pattern, path, hasFiles }} />
              <Parts>
                {creates + deletes > 0 && <li>{t('sample.kinds', { creates, deletes })}</li>}
                {owners.map((session) => (
                  <li key={session}>
                    {t.rich('sample.owner', { session: () => <LiveSessionLink session={session} /> })}
                  </li>
                ))}
              </Parts>
            </>
          ),
        ]}
        figures={[
          [
            t('columns.bytes'),
            ({ estimatedBytes }) => (estimatedBytes === null ? t('live.unknown') : `≈ ${format.bytes(estimatedBytes)}`),
          ],
          [t('columns.writes'), ({ writes }) => format.count(writes)],
          [t('columns.writeRate'), ({ writes }) => format.count(writes / seconds)],
        ]}
        empty={t('live.noWrites')}
      />
      <TopTable
        title={t('subtrees')}
        rows={subtrees}
        keyOf={({ pattern }) => pattern}
        name={[t('columns.subtree'), (row) => <PatternLinks {...row} hasFiles={hasFiles} />]}
        figures={[[t('columns.nodes'), ({ nodes }) => format.signedCount(nodes)]]}
        empty={t('sample.noGrowth')}
      />
    </>
  );
}
