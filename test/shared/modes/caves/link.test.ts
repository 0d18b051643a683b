import { expect, test } from 'vitest';
import { advance } from '../../../../shared/engine/net/replica/replica.ts';
import { endSession, setInput } from '../../../../shared/engine/net/session.ts';
import { only } from '../../../../shared/engine/world/entities.ts';
import { NO_INPUT } from '../../../../shared/engine/world/input.ts';
import { caveMap } from '../../../../shared/modes/caves/build.ts';
import { nextFrameTick } from '../../../../shared/modes/caves/frames.ts';
import { CAVE, HERO } from '../../../../shared/modes/caves/state.ts';
import { buttonOf, casesIn, TRACES } from '../../../support/caves.ts';
import { testWith } from '../../../support/needs.ts';
import { createSimulatedServer, FAR } from '../../../support/simulated-server.ts';

/** Plays as a person would: by the predicted picture, tapping each move a little before its frame. */
function followMoves(player, moves) {
  player.beforeFrame = () => {
    const { world } = player.session.replica.prediction;
    const cave = only(world, CAVE);
    const ticksToGo = nextFrameTick(world, cave) - world.tick;
    const buttons = ticksToGo >= 3 && ticksToGo <= 5 ? buttonOf(moves[cave.frame] ?? '.') : 0;
    setInput(player.session, { ...NO_INPUT, buttons });
  };
}

async function playAlone(map) {
  const server = createSimulatedServer({ link: FAR, maps: { level: map } });
  const room = await server.open({ mode: 'caves', map: 'level', options: { style: 'campaign' } });
  const player = server.join(room);
  await server.until(() => player.session.room);
  player.ask({ type: 'start' });
  await server.until(() => player.session.replica);
  return { server, room, player };
}

testWith(TRACES)('the 26 winning runs also win in a room, over a 150 ms link', { tags: 'slow' }, async () => {
  const runs = casesIn(TRACES).filter(({ name }) => /^level-.*-win$/.test(name));
  expect(runs).toHaveLength(26);
  for (const { name, rows, moves } of runs) {
    const { server, room, player } = await playAlone(caveMap(name, rows));
    followMoves(player, moves);
    await server.until(() => player.session.room.result);
    const { world } = room.state.match;
    expect(
      {
        title: player.session.room.result.title,
        frames: only(world, CAVE).frame,
        attempts: only(world, HERO).life,
        corrections: player.session.replica.corrections,
        desyncs: server.seen.desyncs,
      },
      name,
    ).toEqual({ title: 'Cave cleared', frames: moves.length, attempts: 1, corrections: {}, desyncs: 0 });
    server.stop();
  }
});

test('nobody plays a campaign level for a player who has lost their connection', async () => {
  const { server, room, player } = await playAlone(caveMap('Easy', ['*$!']));
  player.wire.close();
  endSession(player.session);
  await server.run(30_000);
  expect(room.members[0].awaySinceMs).not.toBeNull();
  expect(only(room.state.match.world, CAVE).frame).toBeGreaterThan(200);
  expect(only(room.state.match.world, HERO)).toMatchObject({ x: 0, life: 1 });
});

test('a tap is kept while the clock of an overloaded page has fallen behind the snapshots', async () => {
  const { server, room, player } = await playAlone(caveMap('Lawn', ['*..!']));
  await server.run(3000);
  setInput(player.session, { ...NO_INPUT, buttons: buttonOf('R') });
  setInput(player.session, NO_INPUT);
  advance(player.session.replica, server.clock.nowMs() - 1000);
  await server.run(1000);
  expect(only(room.state.match.world, HERO).x).toBe(1);
});
