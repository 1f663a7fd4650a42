import { ZoodeckError } from '@/lib/model/errors';
import { copyStore } from '@/server/store/copy-store';
import { DEFAULT_DATA_DIR } from '../dashboard/commands';
import { loadSettingsFile } from '../dashboard/settings/load-file';
import { printNotice, printTable } from '../output';

export async function migrateStore(options: { config: string; dataDir?: string }): Promise<void> {
  const settings = await loadSettingsFile(options.config);
  if (!settings.store) {
    throw new ZoodeckError('BAD_INPUT', { reason: `${options.config} has no store.url to copy the store to` });
  }
  const dataDir = options.dataDir ?? settings.dataDir ?? DEFAULT_DATA_DIR;
  const counts = await copyStore(dataDir, settings.store.url);
  await printTable(['TABLE', 'ROWS'], [...counts]);
  printNotice(`Copied the store of ${dataDir} into PostgreSQL. The data folder still has its records.`);
}
