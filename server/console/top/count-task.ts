import { type CountOptions, countWrites } from '@/lib/admin/top/count-writes';
import { hasRole, maySee, type UserRights } from '@/lib/model/access';
import type { TopReport } from '@/lib/model/top';
import { visibleRowTest } from '../history/changes/visible-rows';
import type { IndexedHistory } from '../history/worker/indexed-history';

/** Runs in the worker. It counts exactly the changes that the user could list. */
export function countVisibleWrites(history: IndexedHistory, options: CountOptions, rights: UserRights): TopReport {
  if (hasRole(rights, 'admin', '/')) return countWrites(history, options);
  return countWrites(history, {
    ...options,
    visibilityIn: (segment) => visibleRowTest(history, segment, rights, options.path),
    withoutPathless: !maySee(rights, '/'),
  });
}
