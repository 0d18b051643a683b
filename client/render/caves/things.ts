// What moves or changes, drawn afresh in every picture.
import { hashStep } from '../../../shared/math/hash.ts';
import { TAU } from '../../../shared/math/trig.ts';
import { addScaled, type Vec2, vec } from '../../../shared/math/vec2.ts';
import { LAST_BLAST_AGE } from '../../../shared/physics/blast.ts';
import {
  type Board,
  cellsWith,
  indexOf,
  isResting,
  look,
  moveAt,
  State,
  stateAt,
} from '../../../shared/physics/board.ts';
import { OPEN_DOOR_STAGE } from '../../../shared/physics/hero.ts';
import { centreOf, Tile } from '../../../shared/world/tiles.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawGlow, drawSprite } from '../kit/sprite.ts';
import type { Pen } from '../kit/stage.ts';
import { ART, HEART_COLOUR } from './art.ts';

/** When a board is pictured. */
export interface Moment {
  /** How far the latest frame's moves have glided, from 0 to 1. */
  readonly share: number;
  /** For ornaments. Constant where they should hold still. */
  readonly seconds: number;
  /** For the thing in the cell with this index, which may have just landed or sprouted. */
  stretchOf(index: number): number;
}

interface Thing {
  readonly at: Vec2;
  readonly state: number;
  readonly stretch: number;
  /** A shudder that warns of a roll. */
  readonly tilt: number;
}

type Painter = (pen: Pen, thing: Thing, moment: Moment) => void;

const FIRE_AGES = 4;

const PAINTERS: Partial<Record<Tile, Painter>> = {
  // The angle follows from the place, so a rock turns as it rolls and needs no memory.
  [Tile.Rock]: (pen, { at, stretch, tilt }) =>
    drawSprite(pen, ART.rock, at, { stretch, angle: Math.sin(at.x * 2.1) * 0.7 + tilt }),
  [Tile.Heart](pen, { at, stretch, tilt }, { seconds }) {
    const beat = Math.max(0, Math.sin(seconds * 4 - at.x * 0.5)) ** 8;
    drawGlow(pen, at, 0.9, HEART_COLOUR, 0.25 + 0.2 * beat);
    drawSprite(pen, ART.heart, at, { stretch, angle: tilt, scale: 0.94 + 0.06 * beat });
  },
  [Tile.Bomb](pen, { at, state, stretch, tilt }, { share }) {
    const heat = state === State.Triggered ? share / 2 : state === State.Burning ? 0.5 + share / 2 : 0;
    drawSprite(pen, ART.bomb, at, { stretch, angle: tilt, scale: 1 + 0.22 * heat });
    if (heat > 0) drawGlow(pen, at, 0.6 + heat * 0.6, COLOURS.gold, 0.3 + 0.6 * heat);
  },
  [Tile.Balloon]: (pen, { at, stretch }, { seconds }) =>
    drawSprite(pen, ART.balloon, at, { stretch, angle: Math.sin(seconds * 2 + at.x) * 0.07 }),
  [Tile.Blast](pen, { at, state }, { share }) {
    const age = state + share;
    const angle = (hashStep(at.x * 2, at.y * 2) % 100) * (TAU / 100);
    const left = Math.min(1, (LAST_BLAST_AGE + 1 - age) / 1.5);
    drawSprite(pen, ART.smoke, at, { angle: angle + age * 0.12, scale: 0.55 + 0.45 * left, alpha: left });
    if (age >= FIRE_AGES) return;
    const blaze = Math.min(1, 0.6 + age, (FIRE_AGES - age) / 2);
    drawGlow(pen, at, 1.3, COLOURS.ember, 0.5 * blaze);
    drawSprite(pen, ART.blast, at, { angle: angle - age * 0.2, scale: blaze });
  },
};

const MOVERS = [Tile.Rock, Tile.Heart, Tile.Bomb, Tile.Balloon];

function drawEach(pen: Pen, board: Board, moment: Moment, tiles: readonly Tile[]): void {
  for (const cell of cellsWith(board, ...tiles)) {
    const state = stateAt(board, cell);
    const moved = moveAt(board, cell);
    const thing = {
      at: addScaled(centreOf(cell), moved, moment.share - 1),
      state,
      stretch: moved.y !== 0 ? 1.06 : moment.stretchOf(indexOf(board, cell)),
      tilt: state === State.Teetering ? Math.sin(moment.share * TAU) * 0.2 : 0,
    };
    PAINTERS[look(board, cell)]?.(pen, thing, moment);
  }
}

/** `openness` runs from 0 to 1. The leaf swings on its left edge. */
export function drawDoor(pen: Pen, cell: Vec2, openness: number, { seconds }: Moment): void {
  const { ctx } = pen;
  const at = centreOf(cell);
  if (openness > 0) drawGlow(pen, at, 2 + 0.25 * Math.sin(seconds * 4), COLOURS.gold, 0.6 * openness);
  drawSprite(pen, ART.doorway, at);
  ctx.save();
  ctx.translate(cell.x + 10 / 64, at.y);
  ctx.scale(1 - 0.85 * openness, 1);
  drawSprite(pen, ART.door, vec(22 / 64, 0));
  ctx.restore();
}

/** What heroes pass in front of. */
export function drawBehind(pen: Pen, board: Board, moment: Moment): void {
  for (const cell of cellsWith(board, Tile.Door))
    drawDoor(pen, cell, stateAt(board, cell) / OPEN_DOOR_STAGE, moment);
  drawEach(pen, board, moment, MOVERS);
}

/** What hides a hero. */
export function drawInFront(pen: Pen, board: Board, moment: Moment): void {
  for (const cell of cellsWith(board, Tile.TunnelLeft, Tile.TunnelRight)) {
    const isBusy = !isResting(board, cell);
    const flip = look(board, cell) === Tile.TunnelLeft;
    drawSprite(pen, ART.tunnel, centreOf(cell), {
      flip,
      scale: isBusy ? 1.08 : 1,
      stretch: isBusy ? 1.08 : 1,
    });
  }
  drawEach(pen, board, moment, [Tile.Blast]);
}
