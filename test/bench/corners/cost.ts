import { playBots } from '../../../shared/engine/mode/match.ts';
import { sameInput } from '../../../shared/engine/world/input.ts';
import { step } from '../../../shared/engine/world/step.ts';
import { clearJournal } from '../../../shared/engine/world/world.ts';
import { CORNERS } from '../../../shared/modes/corners/mode.ts';
import { createSimulatedServer, FAR } from '../../support/simulated-server.ts';
import { worldOf } from '../../support/worlds.ts';
import { cpuMs } from '../cpu.ts';

const DOWNLOAD_SECONDS = 60;

/** Replays a whole match of eight of the strongest bots, so that their thinking is not counted. */
function stepMicros(map) {
  const plan = { map, players: 8 };
  const played = worldOf(CORNERS, plan);
  const playTick = playBots(CORNERS, played, () => 3);
  const ticks = [];
  while (!CORNERS.outcome(played)) {
    const held = played.tables.seat.map((seat) => ({ ...seat }));
    ticks.push(playTick().filter(({ seat, input }) => !sameInput(input, held[seat])));
  }
  const world = worldOf(CORNERS, plan);
  const ms = cpuMs(() => {
    for (const commands of ticks) {
      clearJournal(world);
      step(CORNERS.rules, world, commands);
    }
  });
  return Math.round((1000 * ms) / ticks.length);
}

async function bytesPerSecond(map) {
  const server = createSimulatedServer({ link: FAR });
  const { players } = await server.play({ mode: 'corners', map, bots: 7 });
  const { totals } = players[0].session;
  const before = totals.bytesIn;
  await server.run(DOWNLOAD_SECONDS * 1000);
  server.stop();
  return Math.round((totals.bytesIn - before) / DOWNLOAD_SECONDS);
}

export async function cornersCost() {
  const figures = {};
  for (const { id } of CORNERS.maps) figures[id] = { stepCpuMicros: stepMicros(id) };
  for (const { id } of CORNERS.maps) figures[id].bytesDownPerSecond = await bytesPerSecond(id);
  return figures;
}
