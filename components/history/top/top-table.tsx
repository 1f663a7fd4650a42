/** The pieces that every view of the Top tab is made of. */
import { FileClock, ListTree } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { useFormatBytes } from '@/components/ui/byte-size';
import { Link, TextLink } from '@/components/ui/link';
import { Table, TableHead, Td, Th, Tr } from '@/components/ui/table';
import { urls } from '@/components/ui/urls';
import type { PathPattern } from '@/lib/model/top';
import { displayPath } from '@/lib/model/tree/display-names';

/** Few enough that the next table is in view. */
const FIRST_ROWS = 6;

interface TopTableProps<Row> {
  title: string;
  hint?: ReactNode;
  rows: readonly Row[];
  /** The heading of the first column, and what it shows. */
  name: [heading: string, cell: (row: Row) => ReactNode];
  figures: [heading: string, cell: (row: Row) => ReactNode][];
  keyOf(row: Row): string;
  empty: string;
}

export function TopTable<Row>({
  title,
  hint,
  rows,
  name: [heading, nameOf],
  figures,
  keyOf,
  empty,
}: TopTableProps<Row>) {
  const t = useTranslations('top');
  const [showsAll, setShowsAll] = useState(false);
  return (
    <section className="min-w-0">
      <div className="px-4 pb-1">
        <h2 className="font-semibold">{title}</h2>
        {hint && <p className="text-muted text-xs">{hint}</p>}
      </div>
      {rows.length === 0 ? (
        <p className="px-4 py-2 text-muted">{empty}</p>
      ) : (
        <Table aria-label={title} className="max-sm:[&_:is(td,th):not(:first-child)]:pl-0">
          <TableHead>
            <Th className="w-full">{heading}</Th>
            {figures.map(([heading]) => (
              <Th key={heading} className="text-right">
                {heading}
              </Th>
            ))}
          </TableHead>
          <tbody>
            {(showsAll ? rows : rows.slice(0, FIRST_ROWS)).map((row) => (
              <Tr key={keyOf(row)}>
                <Td className="wrap-anywhere max-w-0 py-1.5">{nameOf(row)}</Td>
                {figures.map(([heading, cellOf]) => (
                  <Td key={heading} className="whitespace-nowrap text-right tabular-nums">
                    {cellOf(row)}
                  </Td>
                ))}
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
      {rows.length > FIRST_ROWS && (
        <Button size="sm" variant="ghost" className="mx-2 mt-1" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t('showFewer') : t('showMore', { count: rows.length - FIRST_ROWS })}
        </Button>
      )}
    </section>
  );
}

export function FigureList({ children }: { children: ReactNode }) {
  return <dl className="grid grid-cols-2 gap-3 px-4 md:grid-cols-[repeat(auto-fit,minmax(10rem,1fr))]">{children}</dl>;
}

export function Figure({ name, detail, children }: { name: string; detail?: ReactNode; children: ReactNode }) {
  return (
    <div className="min-w-0 rounded-lg border p-3">
      <dt className="text-muted text-xs">{name}</dt>
      <dd className="font-medium text-lg tabular-nums">{children}</dd>
      {detail && <dd className="wrap-anywhere text-muted text-xs tabular-nums">{detail}</dd>}
    </div>
  );
}

/** The name narrows this tab to the pattern's node. */
export function PatternLinks({ pattern, path, hasFiles = true }: PathPattern & { hasFiles?: boolean }) {
  const t = useTranslations('top');
  const { period, view } = useKeptParameters();
  const name = displayPath(path);
  const iconLink = (href: string, label: string, icon: ReactNode) => (
    <Link href={href} aria-label={label} title={label} className="shrink-0 rounded-sm p-1 text-muted hover:text-fg">
      {icon}
    </Link>
  );
  return (
    <span className="flex items-center gap-x-1 max-sm:flex-wrap">
      <TextLink
        href={urls.top({ path, ...period, ...view })}
        title={displayPath(pattern)}
        className="line-clamp-3 font-mono"
      >
        {displayPath(pattern)}
      </TextLink>
      <span className="flex">
        {hasFiles && iconLink(urls.history({ path, ...period }), t('openChanges', { name }), <FileClock />)}
        {iconLink(urls.tree(path), t('openInTree', { name }), <ListTree />)}
      </span>
    </span>
  );
}

/** The query parameters that a link from one row should carry on. */
export function useKeptParameters() {
  const parameters = useSearchParams();
  const text = (name: string) => parameters.get(name) ?? undefined;
  return { period: { from: text('from'), to: text('to') }, view: { source: text('source'), by: text('by') } };
}

export function useTopFormats() {
  const format = useFormatter();
  const formatBytes = useFormatBytes();
  const bytes = (value: number) => formatBytes(Math.round(value));
  const count = (value: number) => format.number(value, { maximumFractionDigits: value < 100 ? 1 : 0 });
  const signed = (formatSize: (value: number) => string) => (value: number) =>
    `${['−', '', '+'][Math.sign(value) + 1]}${formatSize(Math.abs(value))}`;
  return { bytes, count, signedBytes: signed(bytes), signedCount: signed(count) };
}

/** The small print under a row's name. */
export function Parts({ children }: { children: ReactNode }) {
  return <ul className="flex flex-wrap gap-x-4 text-muted text-xs *:min-w-0 [&_a]:underline">{children}</ul>;
}
