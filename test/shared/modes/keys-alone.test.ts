// Each mode's aim for a player who has no mouse, or has left it lying.
import { describe, expect, test } from 'vitest';
import { vec } from '../../../shared/engine/math/vec2.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { ARCHERY } from '../../../shared/modes/archery/mode.ts';
import { CORNERS } from '../../../shared/modes/corners/mode.ts';
import { SWING } from '../../../shared/modes/swing/mode.ts';
import { COMBUSTION } from '../../../shared/modes/wildfire/fire.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { ignite } from '../../../shared/physics/fire/flames.ts';
import { isBurning } from '../../../shared/physics/fire/state.ts';
import { worldOf } from '../../support/worlds.ts';
import { createScene } from './corners/scene.ts';
import { drawn, field, put, scene } from './wildfire/scene.ts';

const { Left, Right, Up, Down, Primary, Secondary, Tertiary } = Button;
const KEYS = { kind: 'keyboard', pointer: null, isPointing: false, stick: null };
const FORGOTTEN = { pointer: vec(1, 90) };

/** Returns a function from what seat 0 holds to its input. */
function playerOf({ controller: { mapping } }, world) {
  const state = mapping.createState();
  return (buttons, more = {}, seconds = world.tick * TICK_SECONDS) =>
    mapping.read(state, { ...KEYS, buttons, ...more }, world, 0, seconds);
}

describe.each([ARCHERY, CORNERS, SWING, WILDFIRE].map((mode) => [mode.title, mode]))('in %s', (_, mode) => {
  const world = worldOf(mode, {
    players: 2,
    ...(mode === WILDFIRE && { map: drawn(put(field(9, 9), 4, 4, '@')) }),
  });

  test('a tool on a key ignores a mouse that lies still, and a click aims with it again', () => {
    const [withMouse, without] = [playerOf(mode, world), playerOf(mode, world)];
    withMouse(0, { ...FORGOTTEN, isPointing: true });
    without(0);
    const byKeys = without(Right | Primary);
    expect(withMouse(Right | Primary, FORGOTTEN)).toEqual(byKeys);
    withMouse(0, FORGOTTEN);
    const clicked = withMouse(Primary, { ...FORGOTTEN, isPointing: true });
    expect(clicked.aimY).toBeGreaterThan(Math.max(0, byKeys.aimY));
    // The button is still down, however long the player then runs.
    expect(withMouse(Right | Primary, FORGOTTEN, 60).aimY).toBe(clicked.aimY);
  });
});

describe('in Four Corners', () => {
  function play(arena) {
    const read = playerOf(CORNERS, arena.world);
    return (buttons, ticks) => {
      let input;
      for (let tick = 0; tick < ticks; tick++) {
        input = read(buttons);
        arena.hold(0, input.buttons, input);
        arena.run(1);
      }
      return input;
    };
  }

  test.each([
    ['on the floor', 18.5, undefined, 25],
    ['on the floor, at full draw', 20.5, undefined, 70],
    ['on a high ledge', 14.5, 10.25, 60],
  ])('the bow finds a rival %s', (_, x, y, drawTicks) => {
    const arena = createScene({ cells: [[14, 11, '#']] });
    arena.place(1, x, y);
    const hold = play(arena);
    hold(Primary, drawTicks);
    hold(0, 60);
    expect(arena.seen('knocked')).toMatchObject([{ subject: 1, seat: 0 }]);
  });

  test('Up and Down tilt a drawn bow, which stays so until the next draw, and Up does not jump', () => {
    const arena = createScene();
    const hold = play(arena);
    const level = hold(Primary, 5);
    const raised = hold(Primary | Up, 45);
    expect(raised.aimY).toBeLessThan(-raised.aimX);
    expect([hold(Primary, 20), arena.seen('jumped')]).toEqual([raised, []]);
    expect(hold(Primary | Down, 60).aimY).toBeGreaterThan(0);
    hold(0, 30);
    expect(hold(Primary, 5)).toEqual(level);
  });

  test('the direction keys give the bungee seven directions', () => {
    const { world } = createScene();
    const fan = [Left | Down, Left, Left | Up, 0, Right | Up, Right, Right | Down];
    const sides = fan.map((keys) => playerOf(CORNERS, world)(keys | Secondary).aimX);
    expect([...new Set(sides)].sort((a, b) => a - b)).toEqual(sides);
  });

  test('the block leaves a mouse that has lain still for some seconds', () => {
    const { world } = createScene();
    const read = playerOf(CORNERS, world);
    const pointed = read(0, { ...FORGOTTEN, isPointing: true }, 0);
    expect(read(Right, FORGOTTEN, 2).aimY).toBe(pointed.aimY);
    expect(read(Right, FORGOTTEN, 4)).toEqual(playerOf(CORNERS, world)(Right));
  });
});

describe('in Wildfire', () => {
  function play(picture, flames) {
    const { world, hold } = scene(put(picture, 10, 10, '@'));
    for (const cell of flames) ignite(COMBUSTION.stateOf(world), cell);
    const read = playerOf(WILDFIRE, world);
    const use = (buttons) => {
      const input = read(buttons);
      hold(input.buttons, 1, input.aimX, input.aimY);
    };
    return { world, use, burning: () => flames.map((cell) => isBurning(world, cell)) };
  }

  test('the hose finds the flame on the side that the player faces', () => {
    const { use, burning } = play(field(21, 21), [vec(4, 12), vec(13, 6)]);
    use(Left);
    use(Primary);
    expect(burning()).toEqual([false, true]);
  });

  test('the hose goes to a burning house before any grass', () => {
    const { use, burning } = play(put(field(21, 21), 15, 10, 'H'), [vec(7, 10), vec(15, 10)]);
    use(Left);
    use(Primary);
    expect(burning()).toEqual([true, false]);
  });

  test('the torch lights the ground ahead, whatever burns elsewhere', () => {
    const { world, use } = play(field(21, 21), [vec(15, 10)]);
    use(Left | Up);
    use(Tertiary);
    expect(isBurning(world, vec(8, 8))).toBe(true);
  });
});
