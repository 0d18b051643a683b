// Draws the picture that chats show for a link. Run it with `npx tsx test/browser/draw-preview.ts [CHROMIUM]`.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { COLOURS } from '../../client/render/palette.ts';

const dataUrl = (type, path) => `data:${type};base64,${readFileSync(path, 'base64')}`;
const image = (path, style) => `<img src="${dataUrl('image/svg+xml', path)}" style="${style}">`;
const font = dataUrl('font/woff2', 'node_modules/@fontsource/fredoka/files/fredoka-latin-600-normal.woff2');
const { night, twilight, rose, paper, gold, shadow } = COLOURS;

const cards = ['swing', 'archery', 'corners'].map((mode, index) =>
  image(
    `client/modes/${mode}/card.svg`,
    `width: 330px; margin: 12px; border: 9px solid ${paper}; border-radius: 26px; rotate: ${[-4, 2, -2][index]}deg;
     box-shadow: 5px 12px 0 ${shadow}`,
  ),
);
const letters = [...'down'].map(
  (letter, index) =>
    `<span style="color: ${gold}; rotate: ${5 * (index + 1)}deg; translate: 0 ${2.5 * (index + 1) ** 2}px">${letter}</span>`,
);

const browser = await chromium.launch({ executablePath: process.argv[2] ?? '/usr/bin/chromium' });
const page = await browser.newPage({ viewport: { width: 1200, height: 630 } });
await page.setContent(`
  <style>@font-face { font-family: Fredoka; src: url(${font}) }</style>
  <body style="display: grid; place-content: center; justify-items: center; height: 630px; margin: 0; color: ${paper};
    background: linear-gradient(${night}, ${twilight} 70%, ${rose} 130%); font: 40px Fredoka">
    <div style="display: flex; align-items: center; font-size: 140px; text-shadow: 4px 10px 0 ${shadow}">
      ${image('client/assets/icon.svg', 'width: 160px; margin-right: 14px; rotate: -10deg')}Tumble${letters.join('')}
    </div>
    <p style="margin: 14px 0 34px">Gnomes, gravity and friends</p>
    <div>${cards.join('')}</div>`);
await page.evaluate('document.fonts.ready');
await page.screenshot({ path: 'client/public/preview.jpg', quality: 80 });
await browser.close();
