import { PNG } from 'pngjs';
import { expect, onTestFinished, vi } from 'vitest';
import { positionOf } from '../../shared/engine/math/fixed.ts';
import { add, addScaled, normalize, vec } from '../../shared/engine/math/vec2.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { TILE_PIXELS } from '../../shared/engine/world/units.ts';
import { ARCHERY } from '../../shared/modes/archery/mode.ts';
import { LENGTHS } from '../../shared/modes/archery/scoring.ts';
import { isLit } from '../../shared/modes/archery/state.ts';
import { windOf } from '../../shared/modes/archery/wind.ts';
import { isAirborne } from '../../shared/physics/gnomes/arrow.ts';
import { drawFor, isClearShot, velocityToReach } from '../../shared/physics/gnomes/bot-aim.ts';
import { BOW_HAND, FULL_DRAW_AIM, FULL_DRAW_TICKS } from '../../shared/physics/gnomes/bow.ts';
import { isSolidAt } from '../../shared/physics/terrain/collision.ts';
import { CHROMIUM, onPage, startBrowser, until, untilPlaying } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { hillPng } from '../support/png.ts';

const test = testWith(CHROMIUM);
const SMALL = { viewport: { width: 720, height: 440 } };
const PAINT = [40, 200, 120];
const PATIENCE = { timeout: 60_000 };

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function colourAt(page, place) {
  const { x, y } = await onPage(page, place);
  const { data } = PNG.sync.read(await page.screenshot({ clip: { x, y, width: 1, height: 1 } }));
  return [...data.subarray(0, 3)];
}

/** Points the mouse, holds it for a full draw, and waits for the arrow to land. */
async function shoot(page, world, seat, direction, draw) {
  const bow = world.tables.bow[seat];
  const { shots } = bow;
  const pointer = addScaled(
    positionOf(world.tables.gnome[seat]),
    normalize(direction),
    (draw * FULL_DRAW_AIM) / TILE_PIXELS,
  );
  const { x, y } = await onPage(page, pointer);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await expect.poll(() => bow.drawnAt > 0 && world.tick - bow.drawnAt > FULL_DRAW_TICKS, PATIENCE).toBe(true);
  await page.mouse.up();
  const isOver = () => world.tables.tribe.some(({ points, goal }) => points >= goal);
  await expect
    .poll(() => isOver() || (bow.shots > shots && !world.tables.arrow.some(isAirborne)), PATIENCE)
    .toBe(true);
}

function shootLantern(page, world, seat) {
  const from = add(positionOf(world.tables.gnome[seat]), BOW_HAND);
  const lit = world.tables.lantern.filter(({ id }) => isLit(world, id)).map(positionOf);
  const shots = [0.5, 0.7, 0.9, 1.1, 1.3].flatMap((duration) => lit.map((to) => ({ to, duration })));
  const { to, duration } = shots.find((shot) =>
    isClearShot(world, windOf(world), from, shot.to, shot.duration),
  );
  const velocity = velocityToReach(world, windOf(world), from, to, duration);
  return shoot(page, world, seat, velocity, drawFor(velocity));
}

test('two pages finish a match on an uploaded PNG, and both see a crater cut out of the picture', async () => {
  const game = await startBrowser();
  onTestFinished(game.close);
  // The match is to end on points, however slowly a loaded machine plays it.
  vi.spyOn(LENGTHS.quick, 'ticks', 'get').mockReturnValue(Infinity);
  // Nor may a stand-in move or shoot for a page that is slow to answer.
  vi.spyOn(ARCHERY.bots, 'create').mockReturnValue(() => NO_INPUT);
  const host = await game.openRoom({ mode: 'archery', start: false }, SMALL);
  const buffer = hillPng({ width: 900, height: 500, solid: [...PAINT, 255] });
  await host.getByLabel('Map file').setInputFiles({ name: 'mound.png', mimeType: 'image/png', buffer });
  await host.getByRole('button', { name: /mound\.png/, pressed: true }).waitFor();
  await button(host, 'Calm').click();
  await button(host, 'Quick').click();
  const [room] = game.server.registry.rooms.values();
  const guest = await game.newPage(SMALL);
  await guest.goto(`${game.server.url}#${room.code}`);
  await guest.getByText('Waiting for').waitFor();
  await button(host, 'Start').click();
  await Promise.all([untilPlaying(host), untilPlaying(guest)]);

  const { world } = room.state.match;
  const spot = add(positionOf(world.tables.gnome[1]), vec(2.5, 1.6));
  for (const page of [host, guest]) await expect.poll(() => colourAt(page, spot), PATIENCE).toEqual(PAINT);

  // The guest takes a lantern's flame, and spends it on the ground behind them.
  while (world.tables.archer[1].flame === 0) await shootLantern(guest, world, 1);
  await shoot(guest, world, 1, vec(3, 1), 0.3);
  expect(isSolidAt(world, spot)).toBe(false);
  const terrain = world.layers.terrain.cells.join();
  for (const page of [host, guest]) {
    await until(page, ({ frame }, cells) => frame.confirmed.layers.terrain.cells.join() === cells, terrain);
    await until(page, ({ viewport }) => viewport.effects.length === 0);
    expect(await colourAt(page, spot)).not.toEqual(PAINT);
  }

  // Two lanterns are to be enough.
  for (const tribe of world.tables.tribe) tribe.goal = 2;
  while (world.tables.tribe[0].points < 2) await shootLantern(host, world, 0);
  for (const page of [host, guest]) {
    const results = page.getByRole('region', { name: 'Results' });
    await results.getByText('Team Sun wins').waitFor();
    await results.getByText('2 to 1').waitFor();
  }
  expect(game.errors).toEqual([]);
});
