// Whether the camps that are placed on other people's terrain give a fight, and how long placing them takes.
import { percentile } from '../../../shared/engine/math/scalar.ts';
import { mapWarnings } from '../../../shared/modes/archery/build.ts';
import { countHits, generateTerrain, TERRAIN_KINDS } from '../../support/terrains.ts';

const TERRAINS = 100;
const LEAST_HITS = 10;
const MAX_WARNED = 5;
const MAX_PLACING_MS = 5000;

/** Every fourth terrain of each kind is of the largest size. */
export function archeryCamps(firstSeed = 1001) {
  const rows = Array.from({ length: TERRAINS }, (_, index) => {
    const seed = firstSeed + index;
    const map = generateTerrain(TERRAIN_KINDS[index % TERRAIN_KINDS.length], seed, index % 4 === 3);
    const startMs = performance.now();
    const [warning] = mapWarnings(map);
    const placingMs = performance.now() - startMs;
    const { hits, ticks } = countHits(map, LEAST_HITS, seed);
    if (warning || hits < LEAST_HITS) console.log(`${map.name}: ${hits} hits. ${warning?.message ?? ''}`);
    return { isWarned: !!warning, isDull: !warning && hits < LEAST_HITS, placingMs, seconds: ticks / 60 };
  });
  const [warned, dull] = ['isWarned', 'isDull'].map((key) => rows.filter((row) => row[key]).length);
  const slowestMs = Math.max(...rows.map(({ placingMs }) => placingMs));
  const seconds = [0.5, 1].map((fraction) =>
    Math.round(
      percentile(
        rows.map((row) => row.seconds),
        fraction,
      ),
    ),
  );
  console.log(`Terrains with under ${LEAST_HITS} hits and no warning: ${dull} of ${TERRAINS} (goal: none).`);
  console.log(`Terrains with a warning: ${warned} (goal: at most ${MAX_WARNED}).`);
  console.log(`Seconds of play until then: ${seconds[0]} at the median, and ${seconds[1]} at most.`);
  console.log(`Slowest placing: ${Math.round(slowestMs)} ms (goal: under ${MAX_PLACING_MS}).`);
  return dull === 0 && warned <= MAX_WARNED && slowestMs < MAX_PLACING_MS;
}
