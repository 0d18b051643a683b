import { playBots } from '../../shared/engine/mode/match.ts';
import { TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';
import { ARCHERY } from '../../shared/modes/archery/mode.ts';
import { worldOf } from '../support/worlds.ts';

function playMatch(plan, strengthOf, counts = { shot: 0, struck: 0 }) {
  const world = worldOf(ARCHERY, plan);
  const play = playBots(ARCHERY, world, strengthOf);
  while (!ARCHERY.outcome(world)) {
    play();
    for (const { name } of world.events) if (name in counts) counts[name]++;
  }
  return world;
}

const seedsUpTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** Standard matches on every map: four a side of one strength, then duels between strengths on alternate sides. */
export function archeryMatches(seeds = 4) {
  const plans = ARCHERY.maps.flatMap(({ id }) => seedsUpTo(seeds).map((seed) => ({ map: id, seed })));
  const evenly = (strength) => {
    const counts = { shot: 0, struck: 0, fell: 0 };
    const before = process.cpuUsage();
    const worlds = plans.map((plan) => playMatch({ ...plan, players: 8 }, () => strength, counts));
    const { user, system } = process.cpuUsage(before);
    const ticks = worlds.reduce((sum, { tick }) => sum + tick, 0);
    return {
      hitShare: Number((counts.struck / counts.shot).toFixed(2)),
      fallsPerMatch: Math.round(counts.fell / plans.length),
      sunWins: worlds.filter((world) => ARCHERY.outcome(world).winners.includes(0)).length,
      meanSeconds: Math.round(ticks / plans.length / TICKS_PER_SECOND),
      cpuMicrosPerTickWithBots: Math.round((user + system) / ticks),
    };
  };
  const winsOver = (weaker) =>
    plans.filter((plan) => {
      const world = playMatch(plan, (seat) => (seat === plan.seed % 2 ? weaker + 1 : weaker));
      return ARCHERY.outcome(world).winners.includes(plan.seed % 2);
    }).length;
  return {
    matches: plans.length,
    byStrength: { 1: evenly(1), 2: evenly(2), 3: evenly(3) },
    duelsWon: { '2 over 1': winsOver(1), '3 over 2': winsOver(2) },
  };
}
