// Writes licenses.txt: our own licence, and the notice of each package in the page's and the server's bundles.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';
import license from 'rollup-plugin-license';

/** Where in the page's folder Vite lists the page's packages, each as a `Notice`. */
export const PAGE_NOTICES = '.vite/licenses.json';

export interface Notice {
  readonly name: string;
  readonly version: string;
  readonly identifier?: string;
  readonly text?: string;
}

/** A plugin that adds the packages of a bundle to `notices`. */
export function collectNotices(notices: Notice[]): Plugin {
  const output = (packages: license.Dependency[]): void => {
    for (const { name, version, license: identifier, licenseText, noticeText, author } of packages) {
      // A few packages have no licence file, and only name their licence and author.
      const text = [licenseText ?? (author && `By ${author.text()}`), noticeText].filter(Boolean).join('\n');
      notices.push({ name, version, identifier, text } as Notice);
    }
  };
  return license({ thirdParty: { multipleVersions: true, output } }) as Plugin;
}

export async function writeNotices(clientDir: string, ofServer: readonly Notice[]): Promise<void> {
  const ofPage: Notice[] = JSON.parse(await readFile(join(clientDir, PAGE_NOTICES), 'utf8'));
  const byTitle = new Map<string, string>();
  for (const { name, version, identifier, text = '' } of [...ofPage, ...ofServer]) {
    if (!identifier) throw new Error(`${name} names no licence, and so cannot be bundled.`);
    byTitle.set(`${name} ${version} (${identifier})`, text);
  }
  const sections = [['Tumbledown', await readFile('LICENSE', 'utf8')], ...[...byTitle].sort()];
  const text = sections.map(([title, body]) => `${title}\n${'='.repeat(title.length)}\n\n${body.trim()}\n`);
  await writeFile(join(clientDir, 'licenses.txt'), text.join('\n\n'));
}
