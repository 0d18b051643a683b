// Houses, portals and creatures: what stands on the land but changes or moves.
import { contains, distance, type Rect, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { layerOf, type World } from '../../../shared/engine/world/world.ts';
import { CREATURE_TURN_TICKS } from '../../../shared/modes/wildfire/creatures.ts';
import { PORTAL, SIDES } from '../../../shared/modes/wildfire/land.ts';
import {
  HERD,
  HOUSE,
  HouseState,
  isUnderground,
  nearestVillage,
  sideOf,
  speciesOf,
} from '../../../shared/modes/wildfire/state.ts';
import { needsHelp, villageName } from '../../../shared/modes/wildfire/villages.ts';
import { AIR_TILES } from '../../../shared/physics/fire/layout.ts';
import { GLOW } from '../../../shared/physics/fire/state.ts';
import { cellAt, centreOf } from '../../../shared/physics/grid/tiles.ts';
import type { Frame } from '../../render/frame.ts';
import { drawLabel } from '../../render/labels.ts';
import { COLOURS } from '../../render/palette.ts';
import { fillEllipse } from '../../render/shapes.ts';
import { drawGlow, drawSprite } from '../../render/sprite.ts';
import { sway, type Viewport } from '../../render/viewport.ts';
import { eachTile, noiseAt, pickBy } from './cells.ts';
import { COTTAGE, CREATURES, GATE, HATCH, LADDER, RUIN } from './sprites.ts';

const DOOR_TINTS = ['#c9505a', '#4d8fc4', '#4f9164', '#8a5b96'];
const COTTAGE_TILES = 3;
const HOP_SECONDS = CREATURE_TURN_TICKS * TICK_SECONDS;
const LABEL_WITHIN_TILES = 9;
export const PORTAL_COLOUR = '#b79bff';

export function drawShadow({ ctx }: Viewport, at: Vec2, radius: number): void {
  fillEllipse(ctx, COLOURS.shadow, at, radius, radius * 0.36);
}

export function drawHouses(viewport: Viewport, world: World, visible: Rect): void {
  const houses = all(world, HOUSE).filter((house) => contains(visible, house));
  for (const { x, y, width, height, state } of houses.sort((a, b) => a.y - b.y)) {
    const scale = Math.sqrt(width * height) / COTTAGE_TILES;
    const style = { scale, stretch: Math.sqrt(height / width), flip: noiseAt(x, y) < 0.5 };
    const foot = vec(x + width / 2, y + height);
    if (state === HouseState.Lost) drawSprite(viewport, RUIN, foot, style);
    else drawSprite(viewport, COTTAGE, foot, { ...style, tint: pickBy(noiseAt(x, y, 1), DOOR_TINTS) });
  }
}

function portalsIn(world: World, visible: Rect): { at: Vec2; to: Vec2 }[] {
  return all(world, PORTAL)
    .map(({ id, to }) => ({ at: centreOf(cellAt(world, id)), to: cellAt(world, to) }))
    .filter(({ at }) => contains(visible, at));
}

export function drawPortals(viewport: Viewport, world: World, visible: Rect): void {
  for (const { at, to } of portalsIn(world, visible)) {
    if (isUnderground(world, at)) {
      drawSprite(viewport, LADDER, at);
      continue;
    }
    const isHatch = isUnderground(world, to);
    const pulse = 0.1 * sway(viewport, 3, at.x);
    drawGlow(viewport, at, isHatch ? 1.4 : 2.2, isHatch ? COLOURS.gold : PORTAL_COLOUR, 0.5 + pulse);
    drawSprite(viewport, isHatch ? HATCH : GATE, at);
  }
}

/** Says where each near portal leads, and whether help is needed there. */
export function drawSignposts(viewport: Viewport, world: World, visible: Rect, reader: Vec2): void {
  for (const { at, to } of portalsIn(world, visible)) {
    const alpha = Math.min(1, (LABEL_WITHIN_TILES - distance(at, reader)) / 2);
    if (alpha <= 0) continue;
    const village = isUnderground(world, to) ? undefined : nearestVillage(world, to);
    const isUrgent = village !== undefined && needsHelp(world, village);
    const text = village ? `To ${villageName(world, village.id)}${isUrgent ? ': fire!' : ''}` : 'Cellar';
    const lift = viewport.camera.scale * (village ? 2.1 : 1.1);
    drawLabel(viewport, text, at, { size: 13, lift, alpha, colour: isUrgent ? COLOURS.gold : COLOURS.paper });
  }
}

/** By cell index: when the creature there arrived, so that it can be shown hopping in. */
export type Arrivals = Map<number, number>;
export function drawCreatures(viewport: Viewport, frame: Frame, visible: Rect, arrivals: Arrivals): void {
  const { world, changed } = frame;
  const herd = layerOf(world, HERD).cells;
  const glow = layerOf(world, GLOW);
  for (const index of changed[HERD.name]?.keys() ?? []) {
    if (herd[index] === 0) arrivals.delete(index);
    else arrivals.set(index, viewport.seconds);
  }
  eachTile(world, visible, (x, y, index) => {
    const sprite = herd[index] !== 0 && CREATURES[speciesOf(herd[index])];
    if (!sprite) return;
    const side = SIDES[sideOf(herd[index])];
    const left = Math.max(0, 1 - (viewport.seconds - (arrivals.get(index) ?? -Infinity)) / HOP_SECONDS);
    const foot = vec(x + 0.5 - side.x * left, y + 0.8 - side.y * left);
    const hop = viewport.reducesMotion ? 0 : Math.sin(left * Math.PI);
    const stretch = 1 + 0.1 * hop + 0.02 * sway(viewport, 3, index);
    drawShadow(viewport, foot, sprite.width * 0.36);
    drawSprite(viewport, sprite, vec(foot.x, foot.y - 0.3 * hop), { flip: side.x + side.y < 0, stretch });
    if (glow.cells[Math.floor(y / AIR_TILES) * glow.columns + Math.floor(x / AIR_TILES)] > 0) {
      const lift = (sprite.height + 0.4) * viewport.camera.scale;
      drawLabel(viewport, '!', foot, { colour: COLOURS.gold, size: 16, lift });
    }
  });
}
