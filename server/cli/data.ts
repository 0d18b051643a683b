// The commands that copy a server's data.
import { Command } from 'commander';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { describeSalvage, salvage } from '../store/salvage.ts';
import { backUp, DATABASE_FILE } from '../store/sqlite.ts';
import { databaseUrlFlag, dataDirFlag } from './flags.ts';

export function backupCommand(): Command {
  return new Command('backup')
    .description("copy a server's data into one file, even while it runs")
    .argument('<file>', 'the backup; it must not exist yet')
    .addOption(dataDirFlag())
    .addOption(databaseUrlFlag('').hideHelp())
    .action(async (path: string, { dataDir, databaseUrl }: { dataDir: string; databaseUrl?: string }) => {
      // Otherwise a folder that was left behind by `import` would pass for a current backup.
      if (databaseUrl)
        throw new BadInput('With --database-url or its variable the data is in PostgreSQL. Use pg_dump.');
      await backUp(dataDir, path);
      console.log(`Wrote ${path}. To restore it, copy it into an empty data folder as ${DATABASE_FILE}.`);
    });
}

export function salvageCommand(): Command {
  return new Command('salvage')
    .description('copy all that can be read of a damaged data folder into a new one')
    .argument('<dir>', 'the new folder; it must be empty or not exist yet')
    .addOption(dataDirFlag())
    .action(async (folder: string, { dataDir }: { dataDir: string }) => {
      console.log(describeSalvage(await salvage(dataDir, folder)));
      console.log(`Start the server with --data-dir ${folder}. The old folder is unchanged.`);
    });
}

export function importCommand(): Command {
  return new Command('import')
    .description("copy a stopped server's data folder into an empty PostgreSQL database")
    .addOption(dataDirFlag())
    .addOption(databaseUrlFlag('the database, as postgres://user:password@host/name').makeOptionMandatory())
    .action(async ({ dataDir, databaseUrl }: { dataDir: string; databaseUrl: string }) => {
      // No other command needs `pg` on its main thread.
      const { copyFolder } = await import('../store/copy.ts');
      const { maps, rooms, matches, bans } = await copyFolder(dataDir, databaseUrl);
      console.log(`Copied maps: ${maps}, rooms: ${rooms}, results: ${matches}, bans: ${bans}.`);
    });
}
