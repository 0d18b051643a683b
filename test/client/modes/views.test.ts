// What every mode's view owes the player, checked on a canvas that only writes down what it is told.

/** @module-tag slow */

import { beforeEach, describe, expect, test, vi } from 'vitest';
import { loadView } from '../../../client/modes/index.ts';
import { startLocalMatch } from '../../../client/render/local-match.ts';
import { render } from '../../../client/render/renderer.ts';
import { playSound } from '../../../client/render/spatial-audio.ts';
import { createViewport } from '../../../client/render/viewport.ts';
import { changeSettings } from '../../../client/storage/settings.ts';
import { completeOptions, defaultMap } from '../../../shared/engine/mode/options.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { TICK_MS } from '../../../shared/engine/world/units.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { fakeBrowser, fakeCanvas } from '../../support/fake-canvas.ts';

vi.mock('../../../client/render/spatial-audio.ts', async (original) => ({
  ...(await original()),
  playSound: vi.fn(),
}));

/** One happening can be told twice, as foreseen and as confirmed. Only one of the two is heard. */
const HEARD_AS = {
  corners: { felled: 'knockout', scored: 'heartTaken' },
  ricochet: { score: 'collect' },
  archery: { forfeited: 'fell' },
};

beforeEach(fakeBrowser);

/** A match of bots, stopped a little way in. `show` draws that one moment again, a little later each time. */
async function stopInAction(mode, viewer = { seat: 0 }) {
  changeSettings({ reducesMotion: false });
  const view = await loadView(mode.rules.name);
  const members = [0, 1].map((seat) => ({ id: seat, name: 'Pip', seat, bot: 2, away: false }));
  const options = completeOptions(mode, {}, members.length);
  const map = defaultMap(mode, options);
  const setup = { mode: mode.rules.name, map: map.id, seed: 1, options };
  const match = startLocalMatch(mode, setup, map.make(1), members);
  let [nowMs, frame] = [0, match.advance(0)];
  while (frame.world.tick < 100) {
    nowMs += 5 * TICK_MS;
    frame = match.advance(nowMs);
  }
  const viewport = createViewport(fakeCanvas());
  const renderer = { viewport };
  const show = (events = []) => {
    playSound.mockClear();
    frame = { ...frame, ...viewer, changed: {}, events };
    nowMs += 730;
    render(renderer, frame, view, nowMs);
    return playSound.mock.calls.map(([, sound]) => sound);
  };
  const picture = () => {
    const strokes = [];
    viewport.ctx.strokes = strokes;
    show();
    viewport.ctx.strokes = null;
    // What eases toward a rest never quite gets there.
    return strokes.map((stroke) => stroke.map((part) => part?.toFixed?.(2) ?? part).join());
  };
  /** The strokes by which the next picture but one differs from the next. */
  const movement = () => {
    const before = picture();
    return picture().filter((stroke, index) => stroke !== before[index]);
  };
  show();
  const { x, y } = viewport.camera.centre;
  const happen = (name, value) => show([{ name, tick: frame.world.tick, subject: 0, seat: 0, x, y, value }]);
  return { viewport, show, happen, movement, picture };
}

// A view with no sounds, like the example's, makes no claim to be finished.
const views = await Promise.all(MODES.map(({ rules }) => loadView(rules.name)));
const FINISHED = MODES.filter((_, index) => views[index].sounds);

test('the modes of the first release are all checked here', () => {
  expect(FINISHED.slice(0, 6)).toEqual(MODES.slice(0, 6));
});

describe.each(FINISHED.map((mode) => [mode.title, mode]))('%s', (_, mode) => {
  const names = mode.rules.events.map(({ name }) => name);

  test('every event has a sound', async () => {
    const { show, happen } = await stopInAction(mode);
    const ambience = show();
    const isHeard = (name) => happen(name, 1).some((sound) => sound && !ambience.includes(sound));
    expect(names.length).toBeGreaterThan(3);
    expect(names.filter((name) => !isHeard(HEARD_AS[mode.rules.name]?.[name] ?? name))).toEqual([]);
  });

  test('a spectator’s picture goes by whom they follow', async () => {
    const pictureFor = async (followed) => (await stopInAction(mode, { seat: NOBODY, followed })).picture();
    const first = await pictureFor(0);
    expect(await pictureFor(0)).toEqual(first);
    expect(await pictureFor(1)).not.toEqual(first);
  });

  test('with reduced motion, the picture rests when the world does, and nothing shakes it', async () => {
    const { viewport, happen, movement } = await stopInAction(mode);
    expect(movement().length).toBeGreaterThan(0);

    changeSettings({ reducesMotion: true });
    for (const name of names) happen(name, 1);
    expect(viewport.camera.shake).toBe(0);
    // Sparks take a moment to go, and a camera to arrive. A decoration would never stop.
    let moving = movement();
    for (let tries = 0; tries < 40 && moving.length > 0; tries++) moving = movement();
    expect(moving.slice(0, 5)).toEqual([]);
  });
});
