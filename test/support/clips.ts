// Saving a clip from the replay viewer, as a player would.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { button } from './pages.ts';

/** Runs in a blank page, since the game's own allows no video. It counts the colours of the last picture. */
async function describeVideo(base64) {
  const video = document.createElement('video');
  const next = (type) =>
    new Promise((resolve, reject) => {
      video.addEventListener(type, resolve, { once: true });
      video.onerror = () => reject(new Error(video.error.message));
    });
  video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
  video.muted = true;
  await next('loadeddata');
  const { duration, videoWidth: width, videoHeight: height } = video;
  video.playbackRate = 4;
  await Promise.all([next('ended'), video.play()]);
  const ctx = new OffscreenCanvas(64, 36).getContext('2d');
  ctx.drawImage(video, 0, 0, 64, 36);
  const colours = new Set(new Uint32Array(ctx.getImageData(0, 0, 64, 36).data.buffer)).size;
  return { duration, width, height, colours, hasSound: video.webkitAudioDecodedByteCount > 0 };
}

/**
 * Saves the shortest clip of the replay that the page shows, and checks that the file plays to its end and shows a
 * picture. The clip dialog may be open already. A slow machine makes a video longer, so the duration has no upper bound.
 */
export async function saveClip(page) {
  await page.getByRole('slider', { name: 'Time', includeHidden: true }).waitFor();
  if (!page.url().includes('clip') && !(await page.getByRole('dialog').isVisible()))
    await button(page, 'Save a clip').click();
  await page.getByLabel('Length').selectOption({ label: '3 seconds' });
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 120_000 }),
    button(page, 'Save video').dblclick(),
  ]);
  const name = download.suggestedFilename();
  expect(name).toMatch(/\.(webm|mp4)$/);
  await page.getByText(`Saved as ${name}`).waitFor();

  const blank = await page.context().newPage();
  const path = await download.path();
  const video = await blank.evaluate(describeVideo, readFileSync(path, 'base64'));
  await blank.close();
  expect(video).toMatchObject({ width: 960, height: 540 });
  expect(video.duration).toBeGreaterThan(0);
  expect(video.duration).toBeLessThan(Infinity);
  expect(video.colours).toBeGreaterThan(20);
  return { ...video, name, path };
}
