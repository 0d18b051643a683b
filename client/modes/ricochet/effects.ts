// The particles, flashes and text that each event causes.
import { sub } from '../../../shared/engine/math/vec2.ts';
import { find } from '../../../shared/engine/world/entities.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import {
  BLAST,
  BLAST_RADIUS_CELLS,
  BLOCK,
  CLEARED,
  COLLECT,
  isTogether,
  RELIGHT,
  SCORE,
} from '../../../shared/modes/ricochet/state.ts';
import { BOUNCE, headingOf, JAM, PUSH, TOUCH } from '../../../shared/physics/grid/ball.ts';
import { cellOf } from '../../../shared/physics/grid/tiles.ts';
import { shake } from '../../render/camera.ts';
import { type BurstStyle, burst, flash, flashScreen, floatText, ring } from '../../render/effects.ts';
import { type Frame, isOnScreen, nameOf, screenPlayers } from '../../render/frame.ts';
import { showCauseTo } from '../../render/markers.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import { SPLINTERS } from '../../render/physics/ball.ts';
import type { Viewport } from '../../render/viewport.ts';
import { animateTile, type BoardGraphics } from './board.ts';

const { paper, gold, ember, wood, bark, stone } = COLOURS;
const SPECKS: BurstStyle = { colours: [paper], count: 4, reach: 0.8, size: 0.1, seconds: 0.3, shape: 'dot' };
const SAWDUST = { colours: [wood, bark], count: 5, reach: 0.9, size: 0.15 };
const DEBRIS = { colours: [ember, gold, wood, stone], count: 40, reach: 5, size: 0.32, seconds: 0.8 };
const CONFETTI = { colours: [gold, paper, ember], count: 90, reach: 14, size: 0.4, seconds: 1.8 };

function scoreText(frame: Frame, { seat, value }: GameEvent): string {
  if (value === 0) return 'Untouched: no point';
  if (isTogether(frame.world)) return `+${value}`;
  return `+${value} for ${seat === frame.seat ? 'you' : nameOf(frame, seat)}`;
}

export function showEvent(viewport: Viewport, board: BoardGraphics, frame: Frame, event: GameEvent): void {
  const { colour } = seatIdentity(event.seat);
  switch (event.name) {
    case BOUNCE.name:
      burst(viewport, event, SPECKS);
      break;
    case TOUCH.name:
      ring(viewport, event, 1.4, colour);
      burst(viewport, event, { colours: [colour, paper], count: 8 });
      break;
    case PUSH.name:
      animateTile(viewport, board, cellOf(event), sub(cellOf(event), headingOf(event.value)));
      burst(viewport, sub(event, headingOf(event.value)), SAWDUST);
      break;
    case JAM.name:
      animateTile(viewport, board, cellOf(event), cellOf(event));
      flash(viewport, event, 1.6);
      ring(viewport, event, 1.5, stone);
      burst(viewport, event, SPLINTERS);
      floatText(viewport, event, 'Jammed into stone', COLOURS.paper, 14);
      shake(viewport, 4);
      break;
    case COLLECT.name:
      flash(viewport, event, 5, gold);
      ring(viewport, event, 5, colour, 0.6);
      burst(viewport, event, { colours: [gold, colour, paper], count: 44, reach: 6, size: 0.3, seconds: 1 });
      shake(viewport, 7);
      break;
    case SCORE.name:
      floatText(viewport, event, scoreText(frame, event), colour, isOnScreen(frame, event.seat) ? 38 : 24);
      break;
    case RELIGHT.name:
      ring(viewport, event, 2.6, gold, 0.5);
      burst(viewport, event, { colours: [gold], reach: 2.4, size: 0.14, shape: 'dot' });
      break;
    case BLAST.name:
      flashScreen(viewport, paper, 0.15);
      flash(viewport, event, BLAST_RADIUS_CELLS * 1.5, ember);
      ring(viewport, event, BLAST_RADIUS_CELLS, paper, 0.45);
      burst(viewport, event, DEBRIS);
      shake(viewport, 12);
      for (const { seat } of screenPlayers(frame))
        if ((find(frame.world, BLOCK, seat)?.placedAt ?? 0) >= event.tick)
          showCauseTo(viewport, frame, seat, 'A trapped ball blasted you back');
      break;
    case CLEARED.name:
      burst(viewport, event, CONFETTI);
      break;
  }
}
