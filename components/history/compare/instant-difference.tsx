import { useTranslations } from 'use-intl';
import { runQuery, useRead } from '@/components/live';
import { TextLink } from '@/components/ui/link';
import { LiveView } from '@/components/ui/live-view';
import { urls } from '@/components/ui/urls';
import type { QueryInput } from '@/server/actions/use-case-types';
import { RestoreButton } from '../restore/restore-button';
import { DetailsBody, DetailsHeader } from '../versions/details-frame';
import { VersionDiff } from '../versions/version-diff';

/** One node at two instants. */
export function InstantDifference(node: QueryInput<'history.compareNode'>) {
  const t = useTranslations('history.compare');
  const live = useRead('history.compareNode', node);
  const { path, from } = node;
  return (
    <>
      <DetailsHeader path={path} />
      <LiveView live={live}>
        {(versions) => (
          <DetailsBody label={t('details')}>
            <div className="flex shrink-0 flex-wrap items-center gap-2">
              {versions.before.state === 'found' && !versions.before.ephemeralOwner && (
                <RestoreButton size="sm" path={path} at={{ zxid: from }} onlyNode={versions.after.state === 'found'}>
                  {t('restore')}
                </RestoreButton>
              )}
              <TextLink href={urls.history(node)} className="ml-auto text-xs">
                {t('changes')}
              </TextLink>
            </div>
            <VersionDiff path={path} versions={versions} onReveal={() => runQuery('history.revealCompared', node)} />
          </DetailsBody>
        )}
      </LiveView>
    </>
  );
}
