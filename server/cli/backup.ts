import { Command } from 'commander';
import { backUp } from '../store/backup.ts';
import { DATABASE_FILE } from '../store/sqlite.ts';
import { dataDirFlag } from './flags.ts';

export function backupCommand(): Command {
  return new Command('backup')
    .description("copy a server's data into one file, even while it runs")
    .argument('<file>', 'the backup; it must not exist yet')
    .addOption(dataDirFlag())
    .action(async (path: string, { dataDir }: { dataDir: string }) => {
      await backUp(dataDir, path);
      console.log(`Wrote ${path}. To restore it, copy it into an empty data folder as ${DATABASE_FILE}.`);
    });
}
