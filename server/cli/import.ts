import { Command } from 'commander';
import { databaseUrlFlag, dataDirFlag } from './flags.ts';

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
