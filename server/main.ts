#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { BadInput } from '../shared/engine/world/bad-input.ts';
import { MODES } from '../shared/modes/index.ts';
import { backupCommand, importCommand, salvageCommand } from './cli/data.ts';
import { dropUnmeantVariables } from './cli/flags.ts';
import { loadtestCommand } from './cli/loadtest.ts';
import { mapCommand } from './cli/map.ts';
import { replayCommand } from './cli/replay.ts';
import { serveCommand } from './cli/serve.ts';
import { simulateCommand } from './cli/simulate.ts';
import { traceCommand } from './cli/trace.ts';

const BAD_USAGE = 2;

/** Commander would exit with 1, which here means a failed check, and put its suggestions on a second line. */
function reportOnOneLine(command: Command): void {
  command
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll('\n', ' ')}\n`) });
  command.commands.forEach(reportOnOneLine);
}

const serviceLinks = dropUnmeantVariables(process.env);
const program = new Command('tumbledown')
  .description(manifest.description)
  .version(manifest.version)
  .addCommand(serveCommand(MODES, serviceLinks), { isDefault: true })
  .addCommand(simulateCommand(MODES))
  .addCommand(loadtestCommand(MODES))
  .addCommand(traceCommand(MODES))
  .addCommand(replayCommand(MODES))
  .addCommand(mapCommand(MODES))
  .addCommand(backupCommand())
  .addCommand(salvageCommand())
  .addCommand(importCommand());
reportOnOneLine(program);

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  // Otherwise a mistyped command would be taken for an argument of `serve`.
  const [first] = process.argv.slice(2);
  const names = program.commands.map((command) => command.name());
  if (first && !first.startsWith('-') && ![...names, 'help'].includes(first)) {
    throw new BadInput(`There is no command "${first}". Use: ${names.join(', ')}.`);
  }
  await program.parseAsync();
} catch (error) {
  if (error instanceof BadInput) console.error(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_USAGE;
}
