// How each event looks and sounds.

import { sub } from '../../../shared/engine/math/vec2.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import {
  BLAST,
  BLAST_RADIUS_CELLS,
  CLEARED,
  COLLECT,
  RELIGHT,
  SCORE,
} from '../../../shared/modes/ricochet/state.ts';
import { BOUNCE, headingOf, JAM, PUSH, TOUCH } from '../../../shared/physics/grid/ball.ts';
import { cellOf } from '../../../shared/physics/grid/tiles.ts';
import { shake } from '../../render/camera.ts';
import { burst, flash, flashScreen, floatText, ring } from '../../render/effects.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import type { Viewport } from '../../render/viewport.ts';
import { animateTile, type BoardGraphics } from './board.ts';

const { paper, gold, ember, wood, bark, stone } = COLOURS;

export function showEvent(viewport: Viewport, board: BoardGraphics, event: GameEvent): void {
  const { colour } = seatIdentity(event.seat);
  switch (event.name) {
    case BOUNCE.name:
      burst(viewport, event, {
        colours: [paper],
        count: 4,
        reach: 0.8,
        size: 0.1,
        seconds: 0.3,
        shape: 'dot',
      });
      break;
    case TOUCH.name:
      ring(viewport, event, 1.4, colour);
      burst(viewport, event, { colours: [colour, paper], count: 8 });
      break;
    case PUSH.name:
      animateTile(viewport, board, cellOf(event), sub(cellOf(event), headingOf(event.value)));
      burst(viewport, sub(event, headingOf(event.value)), {
        colours: [wood, bark],
        count: 5,
        reach: 0.9,
        size: 0.15,
      });
      break;
    case JAM.name:
      animateTile(viewport, board, cellOf(event), cellOf(event));
      flash(viewport, event, 1.6);
      ring(viewport, event, 1.5, stone);
      burst(viewport, event, { colours: [wood, stone, bark], count: 14, reach: 1.8, size: 0.24 });
      shake(viewport, 4);
      break;
    case COLLECT.name:
      flash(viewport, event, 5, gold);
      ring(viewport, event, 5, colour, 0.6);
      burst(viewport, event, { colours: [gold, colour, paper], count: 44, reach: 6, size: 0.3, seconds: 1 });
      shake(viewport, 7);
      break;
    case SCORE.name:
      floatText(
        viewport,
        event,
        event.value > 0 ? `+${event.value}` : 'Nobody’s',
        colour,
        event.value > 0 ? 38 : 20,
      );
      break;
    case RELIGHT.name:
      ring(viewport, event, 2.6, gold, 0.5);
      burst(viewport, event, { colours: [gold], reach: 2.4, size: 0.14, shape: 'dot' });
      break;
    case BLAST.name:
      flashScreen(viewport, paper, 0.15);
      flash(viewport, event, BLAST_RADIUS_CELLS * 1.5, ember);
      ring(viewport, event, BLAST_RADIUS_CELLS, paper, 0.45);
      burst(viewport, event, {
        colours: [ember, gold, wood, stone],
        count: 40,
        reach: 5,
        size: 0.32,
        seconds: 0.8,
      });
      shake(viewport, 12);
      break;
    case CLEARED.name:
      burst(viewport, event, {
        colours: [gold, paper, ember],
        count: 90,
        reach: 14,
        size: 0.4,
        seconds: 1.8,
      });
      break;
  }
}
