import { expect, test } from 'vitest';
import { nextTask } from '../../../../client/modes/wildfire/guidance.ts';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { HouseState, placeFirefighter, Threat } from '../../../../shared/modes/wildfire/state.ts';
import { drawn, field, put } from '../../../shared/modes/wildfire/scene.ts';
import { worldOf } from '../../../support/worlds.ts';

test('the pointer leads to the most urgent work, and through the gate to work that is far', () => {
  const picture = put(put(field(110, 9, ':'), 0, 4, 'H:::O:::@::::::P'), 92, 4, 'P::::@::::::::::H');
  const world = worldOf(WILDFIRE, { players: 1, map: drawn(picture) });
  const {
    gnome: [gnome],
    village: [home, other],
    house: [house],
  } = world.tables;
  const task = (fires = []) => nextTask(world, gnome, fires);
  expect(task()).toBeUndefined();
  expect(
    task([
      { x: 50, y: 4 },
      { x: 30, y: 4 },
    ]),
  ).toEqual({ label: 'Fire', at: { x: 30, y: 4 } });
  other.threat = Threat.Alight;
  expect(task()).toMatchObject({ label: 'Fire at Thistleford', at: { x: 15.5 } });
  world.tables.strike.push({ id: 0, x: 0, y: 4, at: 200 });
  expect(task().label).toBe('Lightning on a roof!');
  house.state = HouseState.Alight;
  expect(task()).toMatchObject({ label: 'Hose this house!', at: { x: 0.5 } });
  gnome.water = 0;
  expect(task()).toMatchObject({ label: 'Refill here', at: { x: 4.5 } });
  home.threat = Threat.Alight;
  placeFirefighter(gnome, other);
  expect(task()).toMatchObject({ label: 'To your village', at: { x: 92.5 } });
});
