import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './cli.ts';
import { ROOT } from './needs.ts';
import { run } from './programs.ts';

/** The source as it is now, committed or not. */
export async function copyOfSource() {
  const folder = scratchFolder();
  const files = await run(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of files.split('\0'))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  return folder;
}

const KERNEL = 'shared/physics/fire/kernel.generated.ts';

/** Lets a copy of the source be built with this checkout's packages, and its kernel, which is slow to compile. */
export function linkPackages(folder) {
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  cpSync(join(ROOT, KERNEL), join(folder, KERNEL));
  return folder;
}
