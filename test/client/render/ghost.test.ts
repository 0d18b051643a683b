import { expect, test } from 'vitest';
import { runPoint } from '../../../client/modes/caves/ghost.ts';
import { extendPath, ghostAt } from '../../../client/render/ghost.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { caveMatch } from '../../support/caves.ts';

test("a cave's ghost is the last attempt alone, by that attempt's clock and in its own cave", () => {
  const match = caveMatch(['%%%%%%%%', '%.*$..!%', '%%%%%%%%'], { players: 2, style: 'race' });
  const path = [];
  function hold(buttons, ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      match.hold(0, buttons);
      const point = runPoint(match.world, 1);
      if (point) extendPath(path, point);
    }
  }
  hold(Button.Left, 100);
  expect(ghostAt({ path }, 14)).toEqual({ x: 1.5, y: 1.5 });
  hold(Button.Restart, 1);
  hold(Button.Right, 100);
  expect(ghostAt({ path }, 14).x).toBeCloseTo(4.5, 0);
  expect(ghostAt({ path }, 40)).toBeUndefined();
});
