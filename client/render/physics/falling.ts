// What the falling laws move: rocks, hearts, bombs, balloons and blasts.

import { hashStep } from '../../../shared/engine/math/hash.ts';
import { TAU } from '../../../shared/engine/math/scalar.ts';
import { addScaled, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import {
  type Board,
  cellsWith,
  getTile,
  indexOf,
  moveAt,
  stateAt,
  TileState,
} from '../../../shared/physics/grid/board.ts';
import { LAST_BLAST_AGE } from '../../../shared/physics/grid/falling.ts';
import { centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import balloon from '../../assets/balloon.svg?raw';
import blast from '../../assets/blast.svg?raw';
import bomb from '../../assets/bomb.svg?raw';
import heart from '../../assets/heart.svg?raw';
import rock from '../../assets/rock.svg?raw';
import smoke from '../../assets/smoke.svg?raw';
import type { Sound } from '../../audio/sound.ts';
import { jingle, sine, triangle } from '../../audio/waveforms.ts';
import { COLOURS } from '../palette.ts';
import { defineSprite, drawGlow, drawSprite } from '../sprite.ts';
import type { Surface } from '../viewport.ts';

export const FALLING_SPRITES = {
  balloon: defineSprite(balloon),
  blast: defineSprite(blast, 1.25),
  bomb: defineSprite(bomb),
  heart: defineSprite(heart, 0.92),
  rock: defineSprite(rock),
  smoke: defineSprite(smoke, 1.1),
};

export const HEART_COLOUR = '#ff5470';

export const FALLING_SOUNDS = {
  collect: jingle(0.4, 660, [330, 0.05], { sustain: 0.04, release: 0.2 }),
  thud: sine(0.55, 105, { randomness: 0.15, release: 0.13, slide: -2, noise: 0.6, filter: -700 }),
  knockout: triangle(0.5, 420, { sustain: 0.1, release: 0.35, slide: -3, modulation: 12 }),
} satisfies Record<string, Sound>;

/** The moment at which a board is drawn. */
export interface BoardTiming {
  /** How far the latest frame's moves have glided, from 0 to 1. */
  readonly fraction: number;
  /** The clock for decorative motion, which may stand still. */
  readonly seconds: number;
  /** The squash or stretch of the tile at this index, which may have just landed or sprouted. */
  stretchOf(index: number): number;
}

interface DrawnTile {
  readonly at: Vec2;
  readonly state: number;
  readonly stretch: number;
  /** A shudder that warns of a roll. */
  readonly tilt: number;
}

type Painter = (surface: Surface, tile: DrawnTile, timing: BoardTiming) => void;

const FIRE_AGES = 4;

const PAINTERS: Partial<Record<Tile, Painter>> = {
  // The angle follows from the place, so a rock turns as it rolls and needs no memory.
  [Tile.Rock]: (surface, { at, stretch, tilt }) =>
    drawSprite(surface, FALLING_SPRITES.rock, at, { stretch, angle: Math.sin(at.x * 2.1) * 0.7 + tilt }),
  [Tile.Heart](surface, { at, stretch, tilt }, { seconds }) {
    const beat = Math.max(0, Math.sin(seconds * 4 - at.x * 0.5)) ** 8;
    drawGlow(surface, at, 0.9, HEART_COLOUR, 0.25 + 0.2 * beat);
    drawSprite(surface, FALLING_SPRITES.heart, at, { stretch, angle: tilt, scale: 0.94 + 0.06 * beat });
  },
  [Tile.Bomb](surface, { at, state, stretch, tilt }, { fraction }) {
    const heat =
      state === TileState.Triggered ? fraction / 2 : state === TileState.Burning ? 0.5 + fraction / 2 : 0;
    drawSprite(surface, FALLING_SPRITES.bomb, at, { stretch, angle: tilt, scale: 1 + 0.22 * heat });
    if (heat > 0) drawGlow(surface, at, 0.6 + heat * 0.6, COLOURS.gold, 0.3 + 0.6 * heat);
  },
  [Tile.Balloon]: (surface, { at, stretch }, { seconds }) =>
    drawSprite(surface, FALLING_SPRITES.balloon, at, { stretch, angle: Math.sin(seconds * 2 + at.x) * 0.07 }),
  [Tile.Blast](surface, { at, state }, { fraction }) {
    const age = state + fraction;
    const angle = (hashStep(at.x * 2, at.y * 2) % 100) * (TAU / 100);
    const left = Math.min(1, (LAST_BLAST_AGE + 1 - age) / 1.5);
    const style = { angle: angle + age * 0.12, scale: 0.55 + 0.45 * left, alpha: left };
    drawSprite(surface, FALLING_SPRITES.smoke, at, style);
    if (age >= FIRE_AGES) return;
    const blaze = Math.min(1, 0.6 + age, (FIRE_AGES - age) / 2);
    drawGlow(surface, at, 1.3, COLOURS.ember, 0.5 * blaze);
    drawSprite(surface, FALLING_SPRITES.blast, at, { angle: angle - age * 0.2, scale: blaze });
  },
};

export function drawFallingTiles(surface: Surface, board: Board, timing: BoardTiming, tiles: Tile[]): void {
  for (const cell of cellsWith(board, ...tiles)) {
    const state = stateAt(board, cell);
    const moved = moveAt(board, cell);
    const tile = {
      at: addScaled(centreOf(cell), moved, timing.fraction - 1),
      state,
      stretch: moved.y !== 0 ? 1.06 : timing.stretchOf(indexOf(board, cell)),
      tilt: state === TileState.Teetering ? Math.sin(timing.fraction * TAU) * 0.2 : 0,
    };
    PAINTERS[getTile(board, cell)]?.(surface, tile, timing);
  }
}
