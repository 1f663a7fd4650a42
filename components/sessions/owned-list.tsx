import { Search } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { NeedsCommand } from '@/components/ensemble/needs-command';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { TextLink } from '@/components/ui/link';
import { ProblemNotice } from '@/components/ui/notice';
import { urls } from '@/components/ui/urls';
import type { Holding } from '@/lib/model/sessions/listing';
import type { Owned } from './use-owned';

export function OwnedList({ holdings, owned }: { holdings: readonly Holding[]; owned: Owned }) {
  const t = useTranslations('sessions.owned');
  const understood = new Set(holdings.map(({ path }) => path));
  const others = owned.nodes.filter(({ path }) => !understood.has(path));
  const rows = [...holdings, ...others.map(({ path }) => ({ kind: 'node' as const, name: path, path }))];

  return (
    <div className="flex flex-col gap-3">
      <h3 className="font-medium">{t('title')}</h3>
      {rows.length > 0 && (
        <ul className="divide-y rounded-md border">
          {rows.map(({ kind, name, path }) => (
            <li key={path ?? name} className="flex items-start gap-2 px-2.5 py-2">
              <span className="flex w-24 shrink-0">
                <Badge>{t(`kinds.${kind}`)}</Badge>
              </span>
              <TextLink
                href={path ? urls.tree(path) : urls.slots()}
                className="wrap-anywhere min-w-0 font-mono text-xs/5"
              >
                {name}
              </TextLink>
            </li>
          ))}
        </ul>
      )}
      {owned.omitted > 0 && <p className="text-muted">{t('omitted', { count: owned.omitted })}</p>}
      {owned.state === 'complete' && rows.length + owned.omitted === 0 && <p className="text-muted">{t('none')}</p>}
      {owned.state === 'not-allowed' && <NeedsCommand word="dump">{t('maybeMore')}</NeedsCommand>}
      {owned.state === 'unavailable' && <p className="text-muted">{t('maybeMore')}</p>}
      {(owned.state === 'not-allowed' || owned.state === 'unavailable') && <TreeSearch owned={owned} />}
    </div>
  );
}

function TreeSearch({ owned: { search, isSearching, startSearch } }: { owned: Owned }) {
  const t = useTranslations('sessions.search');
  return (
    <>
      <Button icon={Search} pending={isSearching} className="self-start" onClick={startSearch}>
        {t('start')}
      </Button>
      {search && search.status !== 'ok' && <ProblemNotice problem={search.problem} />}
      {search?.status === 'ok' && (
        <p role="status" className="text-muted text-xs">
          {t(search.value.finished ? 'finished' : 'stopped', {
            visited: search.value.visited,
            found: search.value.nodes.length + search.value.omitted,
          })}{' '}
          {search.value.denied > 0 && t('denied', { count: search.value.denied })}
        </p>
      )}
    </>
  );
}
