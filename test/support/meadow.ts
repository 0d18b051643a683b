import '../../shared/physics/fire/install-kernel.ts';
import { emptyWorld } from '../../shared/engine/mode/match.ts';
import { step } from '../../shared/engine/world/step.ts';
import { clearJournal } from '../../shared/engine/world/world.ts';
import { FIRE_SPEC } from '../../shared/modes/wildfire/fire.ts';
import { cellsAround, FLOOR, Floor, setFloor } from '../../shared/modes/wildfire/land.ts';
import { defineCombustion } from '../../shared/physics/fire/combustion.ts';
import { ignite } from '../../shared/physics/fire/flames.ts';
import { FIRE_LAYERS } from '../../shared/physics/fire/state.ts';
import { setTile, TILES, Tile } from '../../shared/physics/grid/tiles.ts';

export const windOf = (angle, strength) => ({ x: strength * Math.cos(angle), y: strength * Math.sin(angle) });

function burnToAsh(world, cell) {
  setTile(world, cell, Tile.Empty);
  setFloor(world, cell, Floor.Ash);
}

/** An all-green world with Wildfire's materials and no law but heat, air and fire. `wind` may take the tick. */
export function meadow(
  width,
  height,
  { wind = windOf(0, 0), sectors = 'awake', spec = {}, seed = 1, open } = {},
) {
  const { law, stateOf } = defineCombustion(
    {
      ...FIRE_SPEC,
      wind: ({ tick }) => (typeof wind === 'function' ? wind(tick) : wind),
      burnOut: burnToAsh,
      ...spec,
    },
    sectors,
    open,
  );
  const layers = [TILES, FLOOR, ...FIRE_LAYERS, ...(spec.localWind ? [spec.localWind] : [])];
  const rules = { layers, kinds: [], events: [], laws: [law] };
  const world = emptyWorld(rules, { mode: 'meadow', map: 'meadow', seed, options: {} }, { width, height });
  return {
    world,
    rules,
    fire: () => stateOf(world),
    light(x, y, radius = 1.5) {
      for (const cell of cellsAround({ x, y }, radius)) ignite(stateOf(world), cell);
    },
    run(ticks) {
      for (let tick = 0; tick < ticks; tick++) {
        clearJournal(world);
        step(rules, world, []);
      }
    },
    isAsleep: () => !world.layers.wake.cells.some((steps) => steps > 0),
    isScarred: (x, y) =>
      world.layers.floor.cells[y * width + x] === Floor.Ash || world.layers.flames.cells[y * width + x] === 1,
  };
}
