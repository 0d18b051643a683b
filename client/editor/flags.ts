// What a view does not draw, such as a start, is marked with a flag.
import type { GameMap } from '../../shared/maps/map.ts';
import { type Vec2, vec } from '../../shared/math/vec2.ts';
import type { EditableMode } from '../../shared/modes/mode.ts';
import { drawEmblem, teamIdentity } from '../render/kit/identity.ts';
import { COLOURS } from '../render/kit/palette.ts';
import type { Viewport } from '../render/kit/stage.ts';

const POLE = 'M-.5 .5V-1.25';
const CLOTH = 'M-.5-1.25H.85L.55-.72L.85-.2H-.5Z';
/** It stays large enough to find, however far the camera is. */
const FEWEST_PIXELS_PER_TILE = 14;

function drawFlag(viewport: Viewport, { x, y }: Vec2, team: number): void {
  const { ctx, camera } = viewport;
  const [identity, size] = [teamIdentity(team), Math.max(1, FEWEST_PIXELS_PER_TILE / camera.scale)];
  ctx.save();
  ctx.transform(size, 0, 0, size, x + 0.4 * size, y);
  Object.assign(ctx, {
    fillStyle: identity.colour,
    strokeStyle: COLOURS.paper,
    lineWidth: 0.13,
    lineCap: 'round',
  });
  ctx.fill(new Path2D(CLOTH));
  ctx.stroke(new Path2D(POLE));
  drawEmblem(viewport, identity, vec(0.05, -0.72), 0.7, team === 0 ? COLOURS.berry : COLOURS.paper);
  ctx.restore();
}

export function drawFlags(viewport: Viewport, { editor: drafting }: EditableMode, map: GameMap): void {
  for (const thing of map.things) {
    const team = drafting.things?.[thing.kind]?.flag;
    if (team !== undefined) drawFlag(viewport, thing, team);
  }
}
