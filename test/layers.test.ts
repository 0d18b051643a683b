// The linter holds the order of the folders. These tests try every kind of forbidden import on it.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/cli.ts';
import { ROOT } from './support/needs.ts';
import { run } from './support/programs.ts';

const ORDERS = [
  ...readFileSync(join(ROOT, 'scripts/layers.grit'), 'utf8').matchAll(
    /r"\.\*\/([a-z/]+)\/\(.*\s+\$order = "(.*)"/g,
  ),
].map(([, tree, order]) => ({ tree, folders: order.split(' ') }));

/** Returns the imports, of these pairs of files, that the linter refuses. */
async function refusedOf(pairs) {
  const cwd = scratchFolder();
  for (const path of ['biome.json', '.gitignore', 'scripts'])
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  const pathOf = (index) => pairs[index][0].replace('*', `importer${index}.ts`);
  for (const [index, [from, to]] of pairs.entries()) {
    mkdirSync(join(cwd, dirname(from)), { recursive: true });
    const path = relative(dirname(from), to).replace(/^(?!\.)/, './');
    writeFileSync(join(cwd, pathOf(index)), `import type { A } from '${path}';\n\nexport type B = A;\n`);
  }
  const lint = [join(ROOT, 'node_modules/.bin/biome'), 'lint', '--reporter=github', '--max-diagnostics=none'];
  const report = await run(lint, { cwd }).catch(({ stdout }) => stdout);
  return pairs.filter((_, index) => report.includes(pathOf(index)));
}

test.each(['shared', 'shared/engine', 'shared/physics', 'server', 'client'])(
  'every folder of code in %s has a place in the order',
  (tree) => {
    const files = readdirSync(join(ROOT, tree), { recursive: true }).filter((path) =>
      /\/.*\.tsx?$/.test(path),
    );
    const { folders } = ORDERS.find((order) => order.tree === tree);
    expect(new Set(files.map((path) => path.split('/')[0]))).toEqual(new Set(folders));
  },
);

test('the linter refuses exactly the imports that go against the order', async () => {
  const upward = ORDERS.flatMap(({ tree, folders }) =>
    folders.flatMap((low, index) =>
      folders.slice(index + 1).map((high) => [`${tree}/${low}`, `${tree}/${high}`]),
    ),
  );
  const refused = [
    ...upward.map(([low, high]) => [`${low}/*`, `${high}/a.ts`]),
    ['shared/engine/net/codec/*', 'shared/physics/grid/a.ts'],
    ['shared/engine/net/*', 'shared/modes/index.ts'],
    ['shared/modes/caves/*', 'shared/modes/swing/a.ts'],
    ['shared/modes/caves/bot/*', 'shared/modes/index.ts'],
    ['shared/modes/caves/*', 'client/render/a.ts'],
    ['server/rooms/*', 'shared/modes/index.ts'],
    ['server/cli/*', 'server/main.ts'],
    ['server/*', 'shared/modes/caves/mode.ts'],
    ['server/http/*', 'client/net/a.ts'],
    ['client/modes/caves/*', 'client/modes/swing/a.ts'],
    ['client/render/physics/*', 'shared/modes/caves/a.ts'],
    ['client/screens/*', 'server/rooms/a.ts'],
  ];
  const allowed = [
    ...upward.map(([low, high]) => [`${high}/*`, `${low}/a.ts`]),
    ['server/*', 'shared/modes/index.ts'],
    ['client/modes/caves/*', 'shared/modes/caves/a.ts'],
    ['client/net/*', 'shared/engine/net/a.ts'],
  ];
  expect(await refusedOf([...refused, ...allowed])).toEqual(refused);
});
