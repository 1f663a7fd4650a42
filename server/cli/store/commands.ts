import type { Command } from 'commander';
import { DEFAULT_DATA_DIR } from '../dashboard/commands';

export function addStoreCommands(program: Command): void {
  program
    .command('store')
    .description('manage a dashboard’s store')
    .command('migrate')
    .description('copy the store of a data folder into an empty PostgreSQL database')
    .requiredOption('--config <file>', 'the settings file, whose store.url names the database')
    .option('--data-dir <folder>', `the data folder (default: that of the settings, or ${DEFAULT_DATA_DIR})`)
    .action(async (options) => (await import('./handlers')).migrateStore(options));
}
