import clsx from 'clsx';
import { memo } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { DismissalButton } from '@/components/dismissals/dismissal-button';
import { usePhrase } from '@/components/i18n/use-phrase';
import { StateDot } from '@/components/ui/badge';
import { ByteSize } from '@/components/ui/byte-size';
import { useChangeHighlight } from '@/components/ui/change-highlight';
import { TextLink } from '@/components/ui/link';
import { useSessionUrl } from '@/components/ui/session-link';
import { Table, TableHead, Td, Th, Tr } from '@/components/ui/table';
import { RelativeTime } from '@/components/ui/time';
import { urls } from '@/components/ui/urls';
import { withMasksAsDots } from '@/lib/model/secrets/mask-marker';
import type { TopicState } from '@/server/actions/use-case-types';

export type TablePage = NonNullable<TopicState<'systems.details'>>['page'];
type Row = TablePage['rows'][number];
type Column = TablePage['columns'][number];

/** On a phone each row is a card, whose cells carry their column's title. */
const AS_CARDS = {
  table: 'max-sm:block max-sm:[&>tbody]:block max-sm:[&>thead]:sr-only',
  row: 'max-sm:block max-sm:border-t max-sm:py-2',
  cell: 'max-sm:flex max-sm:h-auto max-sm:gap-3 max-sm:border-0 max-sm:px-4 max-sm:before:w-28 max-sm:before:shrink-0 max-sm:before:text-muted max-sm:before:content-[attr(data-title)]',
};

interface SystemTableProps {
  system: { kind: string; path: string };
  page: TablePage;
}

interface TableRowProps {
  row: Row;
  columns: readonly Column[];
  systemKind: string;
  root: string;
}

export function SystemTable({ system, page: { table, columns, rows } }: SystemTableProps) {
  const t = useTranslations('systems');
  const say = usePhrase();
  return (
    <Table key={table} className={AS_CARDS.table}>
      <TableHead>
        {columns.map(({ id, title }) => (
          <Th key={id}>{say(title)}</Th>
        ))}
        {table === 'problems' && (
          <Th>
            <span className="sr-only">{t('actions')}</span>
          </Th>
        )}
      </TableHead>
      <tbody>
        {rows.map((row) => (
          <TableRow key={row.key} row={row} columns={columns} systemKind={system.kind} root={system.path} />
        ))}
      </tbody>
    </Table>
  );
}

const TableRow = memo(function TableRow({ row, columns, systemKind, root }: TableRowProps) {
  const say = usePhrase();
  const highlightRef = useChangeHighlight<HTMLTableRowElement>(JSON.stringify(row.cells));
  const linked = row.cells.findIndex((cell) => cell !== null);
  return (
    <Tr ref={highlightRef} className={AS_CARDS.row}>
      {columns.map(({ id, title, unit }, index) => {
        const cell = row.cells[index] ?? null;
        const value = <CellValue cell={cell} unit={unit} />;
        const content = index === linked ? <TextLink href={urls.tree(row.path)}>{value}</TextLink> : value;
        return (
          <Td
            key={id}
            data-title={say(title)}
            className={clsx('wrap-anywhere', AS_CARDS.cell, cell === null && 'max-sm:hidden')}
          >
            {row.tone && index === columns.length - 1 ? (
              <StateDot tone={row.tone} className="font-medium max-sm:whitespace-normal">
                {content}
              </StateDot>
            ) : (
              content
            )}
          </Td>
        );
      })}
      {row.problem && (
        <Td className="text-right max-sm:block max-sm:h-auto max-sm:border-0">
          <DismissalButton
            target={{ ...row.problem, system: systemKind, path: root }}
            name={row.cells
              .map((cell) => (typeof cell === 'object' ? cell && say(cell) : cell))
              .filter(Boolean)
              .join(' ')}
          />
        </Td>
      )}
    </Tr>
  );
});

function CellValue({ cell, unit }: { cell: Row['cells'][number]; unit: Column['unit'] }) {
  const say = usePhrase();
  const format = useFormatter();
  const sessionUrl = useSessionUrl();
  if (cell === null) return <span className="text-muted">–</span>;
  if (typeof cell === 'object') return say(cell);
  if (typeof cell === 'string' || unit === 'id') {
    const text = <code>{withMasksAsDots(String(cell))}</code>;
    return unit === 'session' ? <TextLink href={sessionUrl(String(cell))}>{text}</TextLink> : text;
  }
  if (unit === 'time') return <RelativeTime time={cell} />;
  return unit === 'bytes' ? <ByteSize bytes={cell} /> : <span className="tabular-nums">{format.number(cell)}</span>;
}
