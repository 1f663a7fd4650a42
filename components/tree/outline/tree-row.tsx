import clsx from 'clsx';
import { ChevronRight, LoaderCircle, Lock, Timer, Trash2 } from 'lucide-react';
import { type MouseEvent, memo } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { ByteSize } from '@/components/ui/byte-size';
import { useChangeHighlight } from '@/components/ui/change-highlight';
import { RelativeTime } from '@/components/ui/time';
import { NodeName } from './node-name';
import type { OutlineLine, OutlineLineNode } from './use-outline-lines';
import { LINE_HEIGHT } from './use-virtual-lines';

/** A tenth of what ZooKeeper takes by default. */
const LARGE_BYTES = 100 * 1024;
const INDENT = 14;

interface TreeRowProps extends Omit<OutlineLine, 'childPosition'> {
  position: number;
  /** Set on the row that the keyboard is at. */
  activeId: string | undefined;
  selected: boolean;
  onClick: (line: number, part: 'row' | 'chevron', event: MouseEvent) => void;
}

export const TreeRow = memo(function TreeRow({
  line,
  node,
  moreDeletedIn,
  depth,
  position,
  siblings,
  activeId,
  selected,
  onClick,
}: TreeRowProps) {
  const t = useTranslations('ui');
  const tTree = useTranslations('tree.outline');
  const highlightRef = useChangeHighlight<HTMLDivElement>(node?.stat ? node.stat.mzxid + node.stat.pzxid : undefined);
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus and names its active row
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree handles the keys
    <div
      ref={highlightRef}
      id={activeId}
      role="treeitem"
      aria-level={depth + 1}
      aria-posinset={position + 1}
      aria-setsize={siblings}
      aria-expanded={node?.expandable ? node.expanded : undefined}
      aria-selected={selected}
      aria-label={node || moreDeletedIn ? undefined : t('loading')}
      className={clsx(
        '@container flex cursor-default select-none items-center rounded-md pr-2 outline-accent -outline-offset-1',
        selected ? 'bg-accent-soft' : 'hover:bg-hover/70',
        activeId && 'group-focus-visible/tree:outline',
      )}
      style={{ height: LINE_HEIGHT }}
      onClick={(event) => {
        const isChevron = event.target instanceof Element && event.target.closest('[data-chevron]');
        if (node || moreDeletedIn) onClick(line, isChevron ? 'chevron' : 'row', event);
      }}
    >
      <IndentGuides depth={depth} />
      {node && <RowContent node={node} selected={selected} />}
      {moreDeletedIn && <span className="ml-6 truncate text-accent text-xs">{tTree('moreDeleted')}</span>}
      {!node && !moreDeletedIn && <span className="ml-6 h-2 w-28 rounded-sm bg-hover" />}
    </div>
  );
}, isSameRow);

/** A line's node is a new object in every render, but is made of parts that change only when the node does. */
function isSameRow({ node: a, ...before }: TreeRowProps, { node: b, ...after }: TreeRowProps): boolean {
  return hasSameFields(before, after) && (a && b ? hasSameFields(a, b) : a === b);
}

function hasSameFields<Fields extends object>(a: Fields, b: Fields): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof Fields)[]).every((name) => a[name] === b[name]);
}

/** A hairline under the chevron of each ancestor. */
function IndentGuides({ depth }: { depth: number }) {
  const hairline = 'transparent 11px, var(--color-line) 11px 12px, transparent 12px';
  const background = `linear-gradient(to right, ${hairline}) 0 0 / ${INDENT}px 100%`;
  return <span className="h-full max-w-3/5 shrink-0" style={{ width: depth * INDENT, background }} />;
}

function RowContent({ node, selected }: { node: OutlineLineNode; selected: boolean }) {
  const t = useTranslations('tree');
  const format = useFormatter();
  const { name, stat, branch, deletedAt, childCount = 0 } = node;
  const filtered = branch?.state === 'listed' && branch.matching < branch.total;
  const isDeleted = deletedAt !== undefined;
  const mark = 'flex items-center gap-1 [&>svg]:size-3';

  return (
    <>
      {node.expandable ? (
        <span data-chevron className="flex h-full w-6 shrink-0 items-center justify-center text-muted hover:text-fg">
          {node.expanded && !branch ? (
            <LoaderCircle className="size-3.5 animate-spin" />
          ) : (
            <ChevronRight className={clsx('size-3.5 transition-transform', node.expanded && 'rotate-90')} />
          )}
        </span>
      ) : (
        <span className="flex w-6 shrink-0 justify-center">
          <span className="size-1 rounded-full bg-line-strong" />
        </span>
      )}
      <NodeName
        name={name}
        className={clsx(
          selected ? 'font-medium text-accent' : (node.denied || isDeleted) && 'text-muted',
          isDeleted && 'line-through decoration-current/50',
        )}
      />
      <span className="flex shrink-0 items-center gap-2.5 pl-2 text-muted text-xs tabular-nums">
        {isDeleted && (
          <span className={mark}>
            <Trash2 />
            <span className="sr-only">{t('marks.deleted')}</span>
            <RelativeTime time={deletedAt} className="@max-2xs:sr-only" />
          </span>
        )}
        {node.denied && (
          <span className={mark}>
            <Lock />
            {t('marks.denied')}
          </span>
        )}
        {stat?.ephemeralOwner && (
          <span className={mark} title={t('marks.heldBy', { session: stat.ephemeralOwner })}>
            <Timer />
            <span className="@max-2xs:sr-only">{t('marks.ephemeral')}</span>
          </span>
        )}
        {stat && stat.dataLength >= LARGE_BYTES && (
          <span className="text-warn">
            {t('marks.large')} · <ByteSize bytes={stat.dataLength} />
          </span>
        )}
        {childCount > 0 && (
          <span title={t('children', { count: childCount })}>
            {filtered ? t('outline.matching', branch) : format.number(childCount)}
          </span>
        )}
      </span>
    </>
  );
}
