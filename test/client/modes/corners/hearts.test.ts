import { expect, test } from 'vitest';
import { countHearts, hasLostHeart } from '../../../../client/modes/corners/hearts.ts';
import { find, SEAT } from '../../../../shared/engine/world/entities.ts';
import { emit } from '../../../../shared/engine/world/events.ts';
import { CORNERS } from '../../../../shared/modes/corners/mode.ts';
import { SCORING_LAW } from '../../../../shared/modes/corners/scoring.ts';
import { FELLED, HEART_TAKEN } from '../../../../shared/modes/corners/state.ts';
import { worldOf } from '../../../support/worlds.ts';

test('a knockout is shown to cost a heart exactly when the rules took one', () => {
  const world = worldOf(CORNERS, { players: 2 });
  const frame = { match: world, confirmed: world, events: [] };
  const after = (events) => {
    world.events.length = 0;
    for (const event of events)
      emit(world, event, { x: 0, y: 0 }, { subject: 1, seat: event === FELLED ? 0 : 1 });
    SCORING_LAW.run(world);
    countHearts({ ...frame, events: world.events });
    return [find(world, SEAT, 1).score, hasLostHeart(frame, 1)];
  };
  find(world, SEAT, 1).score = 1;
  const frames = [[], [FELLED], [FELLED], [HEART_TAKEN, FELLED], [FELLED, HEART_TAKEN]];
  expect(frames.map(after)).toEqual([
    [1, false],
    [0, true],
    [0, false],
    [0, true],
    [1, false],
  ]);
});
