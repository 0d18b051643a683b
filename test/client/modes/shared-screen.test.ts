// What every mode owes several players on one screen.

/** @module-tag slow */

import { beforeEach, describe, expect, test, vi } from 'vitest';
import { playUiSound } from '../../../client/audio/sound.ts';
import { loadView } from '../../../client/modes/index.ts';
import { pointerToWorld, toScreen, visibleArea } from '../../../client/render/camera.ts';
import { createChunkCache, drawChunks } from '../../../client/render/chunk-cache.ts';
import { poseOf } from '../../../client/render/frame.ts';
import { startLocalMatch } from '../../../client/render/local-match.ts';
import { currentCauses } from '../../../client/render/markers.ts';
import { paneOf, render } from '../../../client/render/renderer.ts';
import { createViewport, sharedByPanes } from '../../../client/render/viewport.ts';
import { toFixed } from '../../../shared/engine/math/fixed.ts';
import { add, contains, vec } from '../../../shared/engine/math/vec2.ts';
import { completeOptions, defaultMap } from '../../../shared/engine/mode/options.ts';
import { followPoses } from '../../../shared/engine/net/replica/poses.ts';
import { find, NOBODY } from '../../../shared/engine/world/entities.ts';
import { Button, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { TICK_MS } from '../../../shared/engine/world/units.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { BOW } from '../../../shared/physics/gnomes/bow.ts';
import { fakeBrowser, fakeCanvas } from '../../support/fake-canvas.ts';

vi.mock('../../../client/audio/sound.ts', async (original) => ({
  ...(await original()),
  playUiSound: vi.fn(),
}));

beforeEach(fakeBrowser);

const NAMES = ['Ash', 'Birch', 'Cedar', 'Dock'];
const localPlayers = (...seats) => seats.map((seat, local) => ({ seat, input: NO_INPUT, local }));
const controllers = (...seats) => seats.map((seat) => ({ seat, input: NO_INPUT }));

/** Four bots, stopped a little way in. `show` draws that moment for some of them, and returns the strokes. */
async function stopInAction(name, { options: chosen = {}, size = [1280, 720] } = {}) {
  const [mode, view] = [MODES.find(({ rules }) => rules.name === name), await loadView(name)];
  const members = NAMES.map((name, seat) => ({ id: seat, name, seat, bot: 2, away: false }));
  const options = completeOptions(mode, chosen, members.length);
  const map = defaultMap(mode, options);
  const match = startLocalMatch(mode, { mode: name, map: map.id, seed: 1, options }, map.make(1), members);
  let [nowMs, frame] = [0, match.advance(0)];
  while (frame.world.tick < 30) {
    nowMs += 5 * TICK_MS;
    frame = match.advance(nowMs);
  }
  const renderer = { viewport: createViewport(fakeCanvas(...size)) };
  const show = (players, changes = {}, shownView = view) => {
    const strokes = [];
    const seat = players.find(({ local }) => local === 0)?.seat ?? NOBODY;
    renderer.viewport.ctx.strokes = strokes;
    nowMs += 100;
    render(renderer, { ...frame, seat, players, changed: {}, events: [], ...changes }, shownView, nowMs);
    return strokes;
  };
  const placeOf = (seat) => poseOf(frame, view.replay.avatar, seat);
  return { view, frame, renderer, show, placeOf };
}

const textsIn = (strokes) => strokes.filter(([name]) => name === 'fillText').map(([, , text]) => text);

describe.each([
  ['corners', {}, false],
  ['corners', { size: [390, 780] }, true],
  ['ricochet', {}, false],
  ['archery', {}, false],
  ['caves', { options: { style: 'together' } }, false],
  ['caves', { options: { style: 'race' } }, true],
  ['swing', {}, true],
  ['wildfire', {}, true],
])('%s %j', (name, setting, splits) => {
  test.each([
    ['local players', localPlayers(0, 1, 2, 3)],
    ['controllers', controllers(1, 3)],
  ])('%s are all in view, marked and named', async (_, players) => {
    const { renderer, show, placeOf } = await stopInAction(name, setting);
    const texts = textsIn(show(players));
    expect(renderer.active.split?.panes.length).toBe(splits ? players.length : undefined);
    for (const player of players) {
      const { viewport, frame } = paneOf(renderer, player);
      expect(frame.seat).toBe(player.seat);
      expect(contains(visibleArea(viewport), placeOf(player.seat))).toBe(true);
      expect(viewport.playerMarkers.has(player.seat)).toBe(true);
      if (!splits) expect(texts).toContain(NAMES[player.seat]);
    }
    if (!splits) expect(texts.filter((text) => /^(You$|Your (ball$|block))/.test(text))).toEqual([]);
  });
});

test('a player keeps their pane while others come and go, and the last one gets the whole screen', async () => {
  const { renderer, show } = await stopInAction('swing');
  const [first] = localPlayers(2);
  const sceneWith = (...others) => show([...controllers(...others), first]) && paneOf(renderer, first).scene;
  expect(new Set([sceneWith(0), sceneWith(0, 1, 3), sceneWith(3)]).size).toBe(1);
  sceneWith();
  expect(paneOf(renderer, first).viewport).toBe(renderer.viewport);
});

test('a pointer aims through its player’s pane', async () => {
  const { renderer, show, placeOf } = await stopInAction('wildfire');
  const players = localPlayers(0, 1, 2, 3);
  show(players);
  const { viewport } = paneOf(renderer, players[3]);
  const pointed = pointerToWorld(viewport, add(vec(640, 360), toScreen(viewport, placeOf(3))));
  expect(pointed.x).toBeCloseTo(placeOf(3).x);
  expect(pointed.y).toBeCloseTo(placeOf(3).y);
});

test('a sound plays once for all panes, as loud as its own player hears it', async () => {
  const { frame, show, placeOf } = await stopInAction('swing');
  playUiSound.mockClear();
  const hop = { name: 'hopped', tick: frame.world.tick, subject: 3, seat: 3, value: 0, ...placeOf(3) };
  show(localPlayers(0, 1, 2, 3), { events: [hop] });
  expect(playUiSound.mock.calls.map(([, { volume }]) => volume)).toEqual([1]);
});

test('a change that every pane shows is painted once', async () => {
  const { view, show } = await stopInAction('ricochet');
  const paint = vi.fn();
  const createScene = (viewport) => {
    const cache = sharedByPanes(viewport, 'board', () =>
      createChunkCache({ layers: [{ name: 'tiles' }], paint }),
    );
    const scene = view.createScene(viewport);
    return { draw: (frame) => [scene.draw(frame), drawChunks(viewport, cache, frame)] };
  };
  const showPanes = (changed) =>
    show(localPlayers(0, 1, 2, 3), { changed }, { createScene, splitsScreen: () => true });
  showPanes({});
  paint.mockClear();
  showPanes({ tiles: new Map([[0, 0]]) });
  expect(paint).toHaveBeenCalledTimes(1);
});

test('each of several players is told why they were knocked out, under their own name', async () => {
  const { frame, renderer, show } = await stopInAction('corners');
  const knockout = (subject) => ({
    name: 'knockout',
    tick: frame.world.tick,
    subject,
    seat: 3,
    value: 1,
    x: 5,
    y: 5,
  });
  show(localPlayers(0, 1), { events: [0, 1, 2].map(knockout) });
  expect(currentCauses(renderer.viewport).map(({ seat }) => seat)).toEqual([0, 1]);
});

test.each(['corners', 'archery'])('in %s, one player’s keys do not turn another’s bow', async (name) => {
  const aimAfter = async (othersButtons) => {
    const { renderer, show } = await stopInAction(name);
    const players = localPlayers(0, 1);
    show(players);
    const press = (player, buttons) => {
      const { scene, frame } = paneOf(renderer, player);
      return scene.input({ kind: 'keyboard', buttons, pointer: null, stick: null, isPointing: false }, frame);
    };
    press(players[1], othersButtons);
    return press(players[0], Button.Primary | Button.Secondary);
  };
  expect(await aimAfter(Button.Left)).toEqual(await aimAfter(Button.Right));
});

test.each(['corners', 'archery'])('in %s, a controller’s drawn bow has its dots', async (name) => {
  const { frame, show } = await stopInAction(name);
  const dotsFor = (drawnAt) => {
    for (const bow of frame.world.tables.bow) bow.drawnAt = 0;
    find(frame.world, BOW, 1).drawnAt = drawnAt;
    return show(controllers(0, 1)).filter(([name, , , , radius]) => name === 'ellipse' && radius === 0.27)
      .length;
  };
  expect([dotsFor(0), dotsFor(5)]).toEqual([0, 1]);
});

test('archers in opposite corners of a built-in map are both in view, and a larger map is split', async () => {
  const { view, frame, renderer, show } = await stopInAction('archery', { size: [1300, 560] });
  const places = [vec(0.5, 0.5), vec(63.5, 35)];
  for (const [seat, { x, y }] of places.entries())
    Object.assign(frame.world.tables.gnome[seat], { x: toFixed(x), y: toFixed(y) });
  const poses = new Map();
  followPoses(poses, view.rules.kinds, frame.world);
  show(localPlayers(0, 1), { poses });
  expect(places.filter((at) => contains(visibleArea(renderer.viewport), at))).toEqual(places);
  expect(view.splitsScreen({ width: 128, height: 36 }, renderer.viewport)).toBe(true);
});
