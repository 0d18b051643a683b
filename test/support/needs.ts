import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { test } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../..');

/** A file of the reference material, which lies beside the checkout. */
export function reference(path) {
  const file = resolve(ROOT, '../shared', path);
  return { name: `../shared/${path}`, path: existsSync(file) ? file : undefined, isOptional: true };
}

/** The first of these programs that is on the PATH. */
export function program(...names) {
  // Debian keeps servers there, off an ordinary user's PATH.
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return { name: names[0], path: candidates.find((file) => existsSync(file)) };
}

/** Like `test`, but skipped with a note when something is missing. Under CI a missing program is a failure instead. */
export function testWith(...needs) {
  const missing = needs.filter(({ path }) => !path);
  if (missing.length === 0) return test;
  const names = missing.map(({ name }) => name).join(', ');
  const mustFail = process.env.CI && missing.some(({ isOptional }) => !isOptional);
  return (title) => {
    if (!mustFail)
      process.stderr.write(`Skipped for lack of ${names}: ${title}
`);
    (mustFail ? test : test.skip)(`${title} (needs ${names})`, () => {
      throw new Error(`Missing: ${names}`);
    });
  };
}
