// The whole country from far above, as the server's overview shows it.
import { positionOf } from '../../../../shared/engine/math/fixed.ts';
import { add, inflate, mix, type Vec2, vec } from '../../../../shared/engine/math/vec2.ts';
import { all } from '../../../../shared/engine/world/entities.ts';
import { chunkCount } from '../../../../shared/engine/world/layer.ts';
import { overviewOf, surveyPatches } from '../../../../shared/engine/world/overview.ts';
import type { World } from '../../../../shared/engine/world/world.ts';
import { surveyDot } from '../../../../shared/modes/wildfire/overview.ts';
import {
  FIREFIGHTER,
  HOUSE,
  HouseState,
  rectCentre,
  standingHouses,
  VILLAGE,
} from '../../../../shared/modes/wildfire/state.ts';
import { prevailingWind } from '../../../../shared/modes/wildfire/wind.ts';
import { setCamera } from '../../../render/camera.ts';
import type { Frame } from '../../../render/frame.ts';
import { drawNameTag } from '../../../render/labels.ts';
import { COLOURS, drawEmblem, seatIdentity } from '../../../render/palette.ts';
import { type DrawnFlame, drawFlames } from '../../../render/physics/flames.ts';
import { drawSprite } from '../../../render/sprite.ts';
import { safeArea, type Viewport } from '../../../render/viewport.ts';
import { noiseAt } from '../cells.ts';
import { levelOf } from '../ground.ts';
import { aboveGround } from '../minimap.ts';
import { playCrackle } from '../sounds.ts';
import { COTTAGE, RUIN } from '../sprites.ts';
import { createFields, type Fields, updateFields } from './fields.ts';
import { createPicture, type OverviewPicture, PIXELS_PER_DOT, updatePicture } from './picture.ts';
import { drawSea } from './sea.ts';
import { createSmoke, drawSmokeOver, type Smoke, updateSmoke } from './smoke.ts';

/** The sea that shows round the land, as a fraction of its longer side. */
const SEA_MARGIN = 0.012;
const PATCHES_SURVEYED_PER_FRAME = 8;
const MAX_FLAMES = 420;
/** At most this fraction of the burning dots have a flame standing on them. */
const MOST_FLAMES_FRACTION = 0.3;
const MIN_FLAME_FIRE = 0.3;
const FLAME_STEP_DOTS = 1.5;
/** With larger dots than this, one cottage stands for a village. */
const MAX_TILES_PER_DOT_FOR_HOUSES = 2;
const VILLAGE_DOTS = 6;

export interface DrawnOverview {
  readonly fields: Fields;
  readonly picture: OverviewPicture;
  readonly smoke: Smoke;
  flames: DrawnFlame[];
  burningDots: number;
  updatedAt: number;
}

export function createDrawnOverview(world: World): DrawnOverview {
  const fields = createFields(overviewOf(world));
  return {
    fields,
    picture: createPicture(fields),
    smoke: createSmoke(fields),
    flames: [],
    burningDots: 0,
    updatedAt: -1,
  };
}

/** The same dots always have the flames, so that none jumps about. Few heights keep their images few. */
function pickFlames(drawn: DrawnOverview, world: World): void {
  const { fire, width, source } = drawn.fields;
  const { tilesPerDot } = source;
  const fraction = Math.min(
    MOST_FLAMES_FRACTION / Math.sqrt(8 / tilesPerDot),
    MAX_FLAMES / (drawn.burningDots + 1),
  );
  const land = levelOf(world, false);
  Object.assign(drawn, { flames: [], burningDots: 0 });
  for (let at = 0; at < fire.length; at++) {
    if (fire[at] < MIN_FLAME_FIRE) continue;
    drawn.burningDots++;
    const rank = noiseAt(at, 0) / fraction;
    if (rank > 1) continue;
    const noise = noiseAt(at, 1);
    const [x, y] = [((at % width) + noise) * tilesPerDot, (Math.floor(at / width) + 1) * tilesPerDot];
    const steps = Math.round(1 + 3.4 * fire[at] * (1 - 0.6 * rank));
    if (x < land.width && y < land.height)
      drawn.flames.push({ x, y, noise, height: steps * FLAME_STEP_DOTS * tilesPerDot });
  }
}

/** Panes share it, and the first one to draw in a frame does the work. */
function update(viewport: Viewport, drawn: DrawnOverview, world: World): void {
  if (drawn.updatedAt === viewport.seconds) return;
  drawn.updatedAt = viewport.seconds;
  // A replay, or a match in this page, has the whole world and is sent no overview.
  if (!world.heldChunks || world.heldChunks.size === chunkCount(world))
    surveyPatches(world, surveyDot, PATCHES_SURVEYED_PER_FRAME);
  updateFields(viewport, drawn.fields, world);
  updatePicture(drawn.picture, drawn.fields);
  updateSmoke(viewport, drawn.smoke, drawn.fields, world, levelOf(world, false).height);
  pickFlames(drawn, world);
}

/** At `zoom` 0 it is the close view's camera, and at 1 it shows the whole land. The focus moves straight between. */
function aimCamera(viewport: Viewport, world: World, focus: Vec2, closeScale: number, zoom: number): void {
  const land = levelOf(world, false);
  const shown = inflate(land, SEA_MARGIN * Math.max(land.width, land.height));
  const { width, height } = safeArea(viewport);
  const farScale = Math.min(width / shown.width, height / shown.height);
  const eased = zoom * zoom * (3 - 2 * zoom);
  const scale = closeScale * (farScale / closeScale) ** eased;
  setCamera(viewport, mix(focus, rectCentre(land), (eased * farScale) / scale), scale);
}

function drawSettlements(viewport: Viewport, world: World, tilesPerDot: number): void {
  const places =
    tilesPerDot <= MAX_TILES_PER_DOT_FOR_HOUSES
      ? all(world, HOUSE).map((house) => ({
          at: rectCentre(house),
          tiles: 1.5 * house.width,
          stands: house.state !== HouseState.Lost,
        }))
      : all(world, VILLAGE).map((at) => ({
          at,
          tiles: VILLAGE_DOTS * tilesPerDot,
          stands: standingHouses(world, at).length > 0,
        }));
  for (const { at, tiles, stands } of places)
    drawSprite(viewport, stands ? COTTAGE : RUIN, add(at, vec(0, tiles / 3)), {
      scale: tiles / COTTAGE.width,
      tint: COLOURS.berry,
    });
}

function drawFirefighters(viewport: Viewport, frame: Frame): void {
  const pixel = 1 / viewport.camera.scale;
  for (const gnome of all(frame.world, FIREFIGHTER)) {
    const [at, identity] = [aboveGround(frame.world, positionOf(gnome)), seatIdentity(gnome.id)];
    drawEmblem(viewport, identity, at, 17 * pixel, COLOURS.paper);
    drawEmblem(viewport, identity, at, 12 * pixel, identity.colour);
    drawNameTag(viewport, frame, gnome.id, at, 8 * pixel);
  }
}

export function drawOverview(
  viewport: Viewport,
  drawn: DrawnOverview,
  frame: Frame,
  focus: Vec2,
  closeScale: number,
  zoom: number,
): void {
  const world = frame.confirmed;
  update(viewport, drawn, world);
  aimCamera(viewport, world, aboveGround(world, focus), closeScale, zoom);
  const land = levelOf(world, false);
  const { tilesPerDot } = drawn.fields.source;
  const [across, down] = [land.width, land.height].map((tiles) => (tiles * PIXELS_PER_DOT) / tilesPerDot);
  viewport.ctx.drawImage(drawn.picture.offscreen.canvas, 0, 0, across, down, 0, 0, land.width, land.height);
  drawSea(viewport, land);
  // Sprites and flames are painted anew for each scale, so they wait until the zoom has ended.
  if (zoom === 1) drawSettlements(viewport, world, tilesPerDot);
  drawSmokeOver(viewport, drawn.smoke, tilesPerDot);
  if (zoom === 1) drawFlames(viewport, drawn.flames, prevailingWind(world.setup.seed, frame.tick).x);
  drawFirefighters(viewport, frame);
  playCrackle(viewport, drawn.flames.length);
}
