import { step } from '../../../../shared/engine/world/step.ts';
import { clearJournal } from '../../../../shared/engine/world/world.ts';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { worldOf } from '../../../support/worlds.ts';

const THINGS = { '@': 'village', P: 'portal', s: 'sheep', r: 'rabbit' };

/** A drawn map. The village stands on cobbles, other things on grass, and portals pair up in reading order. */
export function drawn(picture) {
  const things = picture.flatMap((row, y) =>
    [...row].flatMap((char, x) => (THINGS[char] ? [{ kind: THINGS[char], x: x + 0.5, y: y + 0.5 }] : [])),
  );
  const rows = picture.map((row) => row.replace('@', ':').replace(/[Psr]/g, '.'));
  const size = { width: rows[0].length, height: rows.length };
  return { mode: 'wildfire', name: 'Scene', author: 'Tumbledown', ...size, rows, things, settings: {} };
}

/** One firefighter on the `@`, under a sky with no lightning. `hold` plays some ticks, and returns their events. */
export function scene(picture, options = {}) {
  const world = worldOf(WILDFIRE, { players: 1, map: drawn(picture), options });
  const rules = { ...WILDFIRE.rules, laws: WILDFIRE.rules.laws.filter(({ name }) => name !== 'lightning') };
  const [firefighter] = world.tables.gnome;
  const [village] = world.tables.village;
  Object.assign(firefighter, { x: (village.x + 0.5) * 65536, y: (village.y + 0.5) * 65536 });
  function hold(buttons, ticks, aimX = 0, aimY = 0) {
    const events = [];
    for (let tick = 0; tick < ticks; tick++) {
      clearJournal(world);
      step(rules, world, [{ type: 'input', seat: 0, input: { buttons, aimX, aimY } }]);
      events.push(...world.events.map(({ name }) => name));
    }
    return events;
  }
  return { world, firefighter, hold, place: () => ({ x: firefighter.x / 65536, y: firefighter.y / 65536 }) };
}

export const field = (width, height, char = '.') => Array.from({ length: height }, () => char.repeat(width));

/** Writes `text` into a picture. */
export function put(picture, x, y, text) {
  picture[y] = picture[y].slice(0, x) + text + picture[y].slice(x + text.length);
  return picture;
}
