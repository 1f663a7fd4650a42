import { KeyRound } from 'lucide-react';
import { memo } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import { Checkbox } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { useStableActions } from '@/components/ui/use-stable-actions';
import { hasRole, type UserRights } from '@/lib/model/access';
import { kindOfDifference, type TreeComparison, type TreeDifference } from '@/lib/model/tree/comparison';
import { DifferenceButton } from './difference-button';
import type { DifferenceSelection } from './use-difference-selection';
import type { ComparedClusters } from './use-tree-comparison';

const tones = { onlyThere: 'ok', different: 'accent', onlyHere: 'danger' } as const;

interface DifferenceListProps {
  comparison: TreeComparison;
  choice: DifferenceSelection;
  sides: ComparedClusters;
  sourceRights: UserRights;
  openPath: string | undefined;
  onOpen: (path: string) => void;
}

export function DifferenceList({ comparison, choice, sides, sourceRights, openPath, onOpen }: DifferenceListProps) {
  const t = useTranslations('treeCompare');
  const { differences, counts } = comparison;
  const { chosen, isChosen, choose } = choice;
  // "Select all" leaves out secrets: each one has to be selected by itself.
  const plain = differences.filter(({ secret }) => !secret);
  const actions = useStableActions({
    onOpen,
    setChosen: (difference: TreeDifference, isWanted: boolean) =>
      choose(isWanted ? [...chosen, difference] : chosen.filter((one) => one !== difference)),
  });
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <Checkbox
        label={t(plain.length < differences.length ? 'allButSecrets' : 'all')}
        className="h-9 shrink-0 border-b px-4 font-medium text-xs"
        disabled={plain.length === 0}
        checked={plain.length > 0 && plain.every(isChosen)}
        onChange={({ target }) => choose(target.checked ? [...chosen, ...plain] : [])}
      />
      <ul aria-label={t('differences')} className="relative min-h-0 flex-1 overflow-y-auto p-1.5">
        {differences.map((difference) => (
          <DifferenceRow
            key={difference.path}
            {...{ difference, actions }}
            {...sides}
            isChosen={isChosen(difference)}
            isOpen={difference.path === openPath}
            isBarred={difference.secret && !hasRole(sourceRights, 'editor', difference.path)}
          />
        ))}
      </ul>
      {counts.different + counts.onlyHere + counts.onlyThere > differences.length && (
        <Notice className="m-2">{t('truncated', { shown: differences.length })}</Notice>
      )}
    </div>
  );
}

interface DifferenceRowProps extends ComparedClusters {
  difference: TreeDifference;
  isChosen: boolean;
  isOpen: boolean;
  isBarred: boolean;
  actions: { setChosen(difference: TreeDifference, isChosen: boolean): void; onOpen(path: string): void };
}

const DifferenceRow = memo(function DifferenceRow({
  difference,
  isChosen,
  isOpen,
  isBarred,
  actions,
  ...sides
}: DifferenceRowProps) {
  const t = useTranslations('treeCompare');
  const { path, secret } = difference;
  const kind = kindOfDifference(difference);
  return (
    <li className="flex items-center gap-1 pl-2.5">
      <Checkbox
        label={null}
        aria-label={t('choose', { path })}
        title={isBarred ? t('needsEditor', sides) : undefined}
        disabled={isBarred}
        checked={isChosen}
        onChange={({ target }) => actions.setChosen(difference, target.checked)}
      />
      <DifferenceButton path={path} isOpen={isOpen} onOpen={() => actions.onOpen(path)}>
        {secret && (
          <Badge tone="warn" icon={KeyRound}>
            {t('secret')}
          </Badge>
        )}
        <Badge tone={tones[kind]}>{t(`kinds.${kind}`, sides)}</Badge>
      </DifferenceButton>
    </li>
  );
});
