import { addScaled, contains, type Rect, type Vec2, vec } from '../../../shared/math/vec2.ts';
import {
  CAVE,
  type Cave,
  caveBoard,
  caveOf,
  EVENTS,
  frameShare,
  HERO,
  type Hero,
  heroesIn,
  isShared,
  MATCH,
  MOVES,
  Status,
  styleOf,
} from '../../../shared/modes/caves/state.ts';
import { nextTap } from '../../../shared/modes/caves/steering.ts';
import { type Board, look } from '../../../shared/physics/board.ts';
import { all, find, only } from '../../../shared/world/entities.ts';
import { centreOf, TILES, Tile } from '../../../shared/world/tiles.ts';
import { TICK_SECONDS } from '../../../shared/world/units.ts';
import type { Moment } from '../falling.ts';
import { type Frame, focusedSeat, nameOf, poseOf } from '../frame.ts';
import { drawBackdrop } from '../kit/backdrop.ts';
import { fitCamera } from '../kit/camera.ts';
import { wobble } from '../kit/effects.ts';
import { createGrid, drawGrid, type Grid } from '../kit/grid.ts';
import { seatIdentity } from '../kit/identity.ts';
import { drawLabel, drawNameTag } from '../kit/labels.ts';
import { COLOURS } from '../kit/palette.ts';
import type { Stage } from '../kit/stage.ts';
import type { Scene } from '../view.ts';
import { drawDigger, headingOf } from './digger.ts';
import { drawRim, paintGround } from './ground.ts';
import { layOut } from './layout.ts';
import { type Miniature, miniatureOf } from './miniature.ts';
import { react } from './reactions.ts';
import { drawBehind, drawDoor, drawInFront } from './things.ts';

const RIM_TILES = 0.25;
const RIM_COLOUR = '#56639f';
const LEAVING_SECONDS = 0.55;
const STEP_SECONDS = 0.12;

/** What the picture remembers. */
interface Memory {
  ground?: { readonly caveId: number; readonly grid: Grid };
  readonly facingLeft: Set<number>;
  /** By the index of a cell: when something last landed or sprouted in it. */
  readonly bumps: Map<number, number>;
  readonly miniatures: Map<number, Miniature>;
}

/** The hero whose cave is shown large: the player's own, or for a spectator the first. */
export function watchedHero(frame: Frame): Hero | undefined {
  return find(frame.world, HERO, focusedSeat(frame)) ?? all(frame.world, HERO)[0];
}

function drawGround(stage: Stage, memory: Memory, frame: Frame, cave: Cave, area: Rect): void {
  if (memory.ground?.caveId !== cave.id) {
    const grid = createGrid({
      layers: [TILES],
      chunkTiles: 4,
      paint: (pen, world, part) => paintGround(pen, caveBoard(world, cave), part),
    });
    memory.ground = { caveId: cave.id, grid };
  }
  drawRim(stage, area, RIM_COLOUR, RIM_TILES);
  const { ctx } = stage;
  ctx.save();
  ctx.beginPath();
  ctx.rect(area.x, area.y, area.width, area.height);
  ctx.clip();
  drawGrid(stage, memory.ground.grid, frame);
  ctx.restore();
}

/** While paused, it shows the move that the next frame will play. */
function drawIntent({ ctx }: Stage, at: Vec2, direction: Vec2): void {
  const tip = addScaled(at, direction, 1.2);
  const base = addScaled(at, direction, 0.8);
  const across = vec(direction.y, direction.x);
  ctx.fillStyle = COLOURS.paper;
  ctx.beginPath();
  for (const { x, y } of [tip, addScaled(base, across, 0.28), addScaled(base, across, -0.28)])
    ctx.lineTo(x, y);
  ctx.fill();
}

function drawHero(
  stage: Stage,
  memory: Memory,
  frame: Frame,
  board: Board,
  hero: Hero,
  moment: Moment,
): void {
  const heading = headingOf(hero);
  if (heading.x < 0) memory.facingLeft.add(hero.id);
  if (heading.x > 0) memory.facingLeft.delete(hero.id);
  const isFacingLeft = memory.facingLeft.has(hero.id);
  const since = (frame.tick - hero.statusTick) * TICK_SECONDS;

  if (hero.status === Status.Playing) {
    const at = poseOf(frame, HERO, hero.id) ?? centreOf(hero);
    drawDigger(
      stage,
      board,
      hero,
      { at, isFacingLeft, stretch: hero.statusTick > 0 ? wobble(stage, since) : 1 },
      moment,
    );
    const intent = only(frame.world, MATCH).paused ? MOVES[nextTap(hero)].direction : undefined;
    if (intent) drawIntent(stage, at, intent);
  } else if (hero.status === Status.Out) {
    if (look(board, hero) !== Tile.Door && !isShared(styleOf(frame.world))) drawDoor(stage, hero, 1, moment);
    const at = addScaled(centreOf(hero), heading, Math.min(0, since / STEP_SECONDS - 1));
    const scale = 1 - Math.max(0, since / LEAVING_SECONDS) ** 2;
    if (scale > 0) drawDigger(stage, board, hero, { at, isFacingLeft, scale }, moment);
  }
}

function drawCave(stage: Stage, memory: Memory, frame: Frame, cave: Cave): void {
  const { world } = frame;
  const board = caveBoard(world, cave);
  const moment: Moment = {
    share: frameShare(world, cave, frame.tick),
    seconds: stage.isStill ? 0 : stage.seconds,
    stretchOf: (index) => wobble(stage, stage.seconds - (memory.bumps.get(index) ?? -Infinity), 0.18),
  };
  const heroes = heroesIn(world, cave);
  drawGround(stage, memory, frame, cave, board.area);
  drawBehind(stage, board, moment);
  for (const hero of heroes) drawHero(stage, memory, frame, board, hero, moment);
  drawInFront(stage, board, moment);
  for (const hero of heroes) {
    const isNamed = heroes.length > 1 || hero.id !== frame.seat;
    const at = isNamed && hero.status === Status.Playing && poseOf(frame, HERO, hero.id);
    if (at) drawNameTag(stage, frame, hero.id, at, 0.75);
  }
}

/** Rivals' caves are the confirmed ones, since a guess at their moves would mostly be wrong. */
function drawRival(stage: Stage, memory: Memory, frame: Frame, cave: Cave, place: Rect): void {
  const { confirmed } = frame;
  const [hero] = heroesIn(confirmed, cave);
  const pixelsPerTile = Math.ceil((stage.pixelsPerTile * place.width) / confirmed.width);
  const miniature = miniatureOf(confirmed, cave, pixelsPerTile, memory.miniatures.get(cave.id));
  memory.miniatures.set(cave.id, miniature);
  const { colour } = seatIdentity(hero.id);
  drawRim(stage, place, colour, RIM_TILES / 3);
  stage.ctx.drawImage(miniature.sheet.canvas, place.x, place.y, place.width, place.height);
  const standing =
    hero.status === Status.Out ? 'out!' : cave.heartsLeft > 0 ? `${cave.heartsLeft} left` : 'door open';
  const size = stage.camera.scale > 30 ? 14 : 11;
  drawLabel(stage, `${nameOf(frame, hero.id)} · ${standing}`, vec(place.x + place.width / 2, place.y), {
    colour,
    size,
    lift: size * 0.9,
  });
}

export function createScene(stage: Stage): Scene {
  const memory: Memory = { facingLeft: new Set(), bumps: new Map(), miniatures: new Map() };
  return {
    draw(frame) {
      const hero = watchedHero(frame);
      drawBackdrop(stage);
      if (!hero) return;
      const cave = caveOf(frame.world, hero);
      const { area } = caveBoard(frame.world, cave);
      const rivals = all(frame.confirmed, CAVE).filter(({ id }) => id !== cave.id);
      const layout = layOut(area, rivals.length, stage.height > stage.width);
      fitCamera(stage, layout.whole);

      for (const event of frame.events.filter((each) => contains(area, each))) {
        if (event.name === EVENTS.land.name || event.name === EVENTS.sprout.name)
          memory.bumps.set(event.subject, stage.seconds);
        react(stage, frame, event);
      }
      drawCave(stage, memory, frame, cave);
      for (const [index, rival] of rivals.entries())
        drawRival(stage, memory, frame, rival, layout.rivals[index]);
    },
  };
}
