// Draws the manifest's icons from client/assets/icon.svg. Run it with `npx tsx test/browser/draw-icons.ts [CHROMIUM]`.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';

const gnome = readFileSync('client/assets/icon.svg', 'utf8');
const browser = await chromium.launch({ executablePath: process.argv[2] ?? '/usr/bin/chromium' });
for (const side of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: side, height: side } });
  // A launcher may cut an icon to a circle of four fifths of its side.
  await page.setContent(
    `<body style="margin: 0; padding: 18vw; background: #1b2048; line-height: 0">${gnome}`,
  );
  await page.screenshot({ path: `client/public/icon-${side}.png` });
}
await browser.close();
