import { useTranslations } from 'use-intl';
import { StateDot, type Tone } from '@/components/ui/badge';
import { TextLink } from '@/components/ui/link';
import { Table, TableHead, Td, Th, Tr } from '@/components/ui/table';
import { RelativeTime } from '@/components/ui/time';
import { urls } from '@/components/ui/urls';
import type { AuditEntry, AuditOutcome } from '@/lib/model/audit';

const COLUMNS = ['time', 'user', 'action', 'path', 'outcome'] as const;
const SHOWN_PATHS = 4;

const tones: Partial<Record<AuditOutcome, Tone>> = {
  ok: 'ok',
  denied: 'danger',
  stopped: 'danger',
  cancelled: 'neutral',
};

export function EntryTable({ entries }: { entries: readonly AuditEntry[] }) {
  const t = useTranslations('audit');
  return (
    <Table aria-label={t('title')}>
      <TableHead>
        {COLUMNS.map((column) => (
          <Th key={column}>{t(`columns.${column}`)}</Th>
        ))}
      </TableHead>
      <tbody>
        {entries.map((entry) => (
          <EntryRow key={entry.id} entry={entry} />
        ))}
      </tbody>
    </Table>
  );
}

function EntryRow({ entry: { at, user, action, paths, morePaths, outcome, problem, nodes } }: { entry: AuditEntry }) {
  const t = useTranslations('audit');
  const shown = [...new Set(paths.slice(0, SHOWN_PATHS))];
  const unshown = morePaths + paths.slice(SHOWN_PATHS).length;
  return (
    <Tr className="text-xs">
      <Td className="whitespace-nowrap text-muted">
        <RelativeTime time={at} />
      </Td>
      <Td className="wrap-anywhere min-w-32">{user ?? <span className="text-muted">{t('anonymous')}</span>}</Td>
      <Td className="whitespace-nowrap font-mono">{action}</Td>
      <Td className="w-2/5 py-1">
        {shown.map((path) => (
          <TextLink key={path} href={urls.tree(path)} className="wrap-anywhere block w-fit font-mono leading-6">
            {path}
          </TextLink>
        ))}
        {unshown > 0 && <span className="text-muted">{t('morePaths', { count: unshown })}</span>}
      </Td>
      <Td className="whitespace-nowrap">
        <StateDot tone={tones[outcome] ?? 'warn'}>{t(`outcomes.${outcome}`)}</StateDot>
        {nodes !== null && <span className="ml-2 text-muted">{t('nodes', { count: nodes })}</span>}
        {problem && <span className="ml-2 font-mono text-muted">{problem}</span>}
      </Td>
    </Tr>
  );
}
