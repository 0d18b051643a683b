// A full sweep, and a continent ablaze, in one build. Today's code and the release's are each bundled with this file.

export const SIDE = 2056;
const TICKS_PER_STEP = 6;
const FIRE_SPACING_TILES = 20;

export function timeMs(work) {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}

/** Returns a function that times one sweep. Nothing is alight, which is the cheapest that a sweep gets. */
export function prepareSweep({ meadow }) {
  const land = meadow(SIDE, SIDE, { wind: { x: 0.6, y: 0.5 }, sectors: 'all', blocks: 'all' });
  land.run(TICKS_PER_STEP);
  // Memory that was never written is all one page, and would always be in the cache.
  for (const { cells } of Object.values(land.world.layers)) cells.fill(1).fill(0);
  land.run(2 * TICKS_PER_STEP);
  return () => timeMs(() => land.run(TICKS_PER_STEP));
}

/**
 * Lights fires all over the real continent, with every law and 16 players, and runs until so many tiles burn. A tick
 * includes its half of a snapshot, which is taken on every second one.
 */
export function prepareBlaze(build, tilesAlight) {
  const { WILDFIRE, worldOf, step, ignite, COMBUSTION, createSnapshotWriter, takeSnapshot, diffFor } = build;
  const { rules } = WILDFIRE;
  const world = worldOf(WILDFIRE, { map: 'continent', players: 16, options: { play: 'sandbox' } });
  const writer = createSnapshotWriter(rules, world, 1, 0);
  const held = new Set();
  const tick = () => {
    step(rules, world, []);
    if (world.tick % 2 !== 0) return;
    takeSnapshot(writer, world.tick, []);
    diffFor(writer, held, (rules.areasOfInterest ?? rules.watch)(world, 0));
  };
  const countAlight = () => world.layers.flames.cells.reduce((sum, flame) => sum + Number(flame === 1), 0);
  const fire = (COMBUSTION.stateOf ?? COMBUSTION.fieldOf)(world);
  for (let y = 0; y < SIDE; y += FIRE_SPACING_TILES) {
    for (let x = 0; x < SIDE; x += FIRE_SPACING_TILES) {
      for (let cell = 0; cell < 9; cell++) ignite(fire, { x: x + (cell % 3), y: y + Math.floor(cell / 3) });
    }
  }
  while (countAlight() < tilesAlight) {
    if (world.tick > 3600) throw new Error(`Only ${countAlight()} tiles are alight after a minute.`);
    for (let count = 0; count < 3 * TICKS_PER_STEP; count++) tick();
  }
  return { world, countAlight, tickMs: () => timeMs(tick) };
}
