import { expect, test } from 'vitest';
import { createRandom } from '../../../../shared/engine/math/random.ts';
import { takeEvents } from '../../../../shared/engine/net/replica/replica.ts';
import { setInput } from '../../../../shared/engine/net/session.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { ARCHERY } from '../../../../shared/modes/archery/mode.ts';
import { createSimulatedServer, FAR } from '../../../support/simulated-server.ts';

test('on the 150 ms link, a lone player who runs, jumps, hits and blasts in a gale is never corrected', {
  tags: 'slow',
}, async () => {
  const server = createSimulatedServer({ link: FAR });
  const { room, players } = await server.play({ mode: 'archery', map: 'hill', options: { wind: 'gale' } }, 2);
  const [player] = players;
  const { replica } = player.session;
  const bot = ARCHERY.bots.create(0, 3, createRandom(1));
  const unheard = new Set(['jumped', 'landed', 'shot', 'stuck', 'struck', 'snuffed', 'burst', 'scored']);
  player.beforeFrame = () => {
    const { world } = replica.prediction;
    const leaps = world.tick > 30 && world.tick < 90;
    setInput(player.session, leaps ? { buttons: Button.Right | Button.Jump, aimX: 0, aimY: 0 } : bot(world));
    for (const { name } of takeEvents(replica)) unheard.delete(name);
  };
  await server.until(() => unheard.size === 0 && replica.prediction.world.tick > seconds(20), 90_000);
  await server.run(500);
  expect(room.state.phase).toBe('play');
  expect(replica.corrections).toEqual({});
  expect(server.seen).toMatchObject({ desyncs: 0, errors: [] });
});
