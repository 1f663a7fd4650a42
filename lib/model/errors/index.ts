/** Every error has a code and an English text. This adds those of the commands and the dashboard to the library's. */
import { accessErrors } from './access';
import { backupErrors } from './backup';
import { bulkErrors } from './bulk';
import { clusterErrors } from './cluster';
import { commandErrors } from './commands';
import { configImportErrors } from './config-import';
import { dashboardErrors } from './dashboard';
import { historyErrors } from './history';
import { addErrors } from './library';
import { topErrors } from './top';
import { treeErrors } from './tree';
import { treeImportErrors } from './tree-import';

export * from './library';
export * from './library/error-table';

const applicationErrors = {
  ...accessErrors,
  ...backupErrors,
  ...bulkErrors,
  ...clusterErrors,
  ...commandErrors,
  ...configImportErrors,
  ...dashboardErrors,
  ...historyErrors,
  ...topErrors,
  ...treeErrors,
  ...treeImportErrors,
};
type ApplicationErrors = typeof applicationErrors;

addErrors(applicationErrors);

declare module './library' {
  interface KnownErrors extends ApplicationErrors {}
}
