import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type SubmitEvent, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRunQuery } from '@/components/live';
import { IconButton } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { FailureNotice } from '@/components/ui/notice';
import { MAX_CONFIG_SEARCH_LENGTH } from '@/lib/model/config/search';
import { ConfigSearchResults } from './search-results';

/** It searches on Enter, not at every key, since each search reads every file. */
export function ConfigSearchPanel({ onClose }: { onClose: () => void }) {
  const t = useTranslations('configSearch');
  const [typed, setTyped] = useState('');
  // Not a cached query: searching again must read again.
  const runQuery = useRunQuery();
  const search = useMutation({ mutationFn: (text: string) => runQuery('config.search', { text }) });
  const { data: outcome, variables: text = '', isPending } = search;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const wanted = typed.trim();
    if (wanted !== '' && !(isPending && wanted === text)) search.mutate(wanted);
  }

  return (
    <search aria-label={t('open')} className="flex min-h-0 flex-1 flex-col">
      <form className="flex h-12 shrink-0 items-center gap-1 border-b px-2" onSubmit={submit}>
        <Input
          autoFocus
          aria-label={t('field')}
          placeholder={t('field')}
          maxLength={MAX_CONFIG_SEARCH_LENGTH}
          className="flex-1 text-ellipsis font-mono"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <IconButton icon={X} label={t('close')} onClick={onClose} />
      </form>
      <div className="flex flex-col gap-2 overflow-y-auto p-2">
        <p role="status" className="px-2 text-muted text-xs/5 empty:hidden">
          {!outcome && t(isPending ? 'searching' : 'hint')}
          {outcome?.status === 'ok' &&
            t(outcome.value.truncated ? 'truncated' : 'found', {
              count: outcome.value.files.flatMap(({ matches }) => matches).length,
            })}
        </p>
        {outcome?.status === 'ok' && <ConfigSearchResults text={text} result={outcome.value} />}
        <FailureNotice outcome={outcome} />
      </div>
    </search>
  );
}
