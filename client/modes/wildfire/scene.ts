import { clamp } from '../../../shared/engine/math/scalar.ts';
import { find, only, SEAT } from '../../../shared/engine/world/entities.ts';
import type { Input } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { isKnown } from '../../../shared/engine/world/world.ts';
import { createInputState, readInput } from '../../../shared/modes/wildfire/input.ts';
import { followedFirefighter, VIEW_RADIUS_TILES } from '../../../shared/modes/wildfire/interest.ts';
import { isZoomedOut } from '../../../shared/modes/wildfire/overview.ts';
import {
  FIREFIGHTER,
  isSandbox,
  isUnderground,
  MAX_SCORCH,
  SEASON,
} from '../../../shared/modes/wildfire/state.ts';
import { homeOf } from '../../../shared/modes/wildfire/villages.ts';
import { windOver } from '../../../shared/modes/wildfire/wind.ts';
import type { DeviceState } from '../../input/devices.ts';
import { followCamera, visibleArea } from '../../render/camera.ts';
import { drawChunks, skipChunks } from '../../render/chunk-cache.ts';
import { type Frame, focusedSeat, isCalledYou } from '../../render/frame.ts';
import { showCause } from '../../render/markers.ts';
import { COLOURS } from '../../render/palette.ts';
import { drawFlames } from '../../render/physics/flames.ts';
import { drawGlow } from '../../render/sprite.ts';
import type { Scene } from '../../render/view.ts';
import { sharedByPanes, type Viewport } from '../../render/viewport.ts';
import { brushStateOf, readBrushInput } from './brush-input.ts';
import { drawBrushes, drawPaintedWind, type Trail } from './brush-marks.ts';
import { visibleTiles } from './cells.ts';
import { drawWarnings, showEvent } from './effects.ts';
import { createDrawnFire, drawDecals, flamesToDraw, updateDrawnFire } from './fire.ts';
import { createGround, drawBorder, levelOf } from './ground.ts';
import { drawFlags, drawGuidance } from './guidance.ts';
import { HEAT } from './input.ts';
import { drawFirelight, drawHeat } from './lighting.ts';
import { createMinimap, drawMinimap, firesOn } from './minimap.ts';
import { briefingOf, newsOf } from './news.ts';
import { type Arrivals, drawCreatures, drawHouses, drawPortals, drawSignposts } from './objects.ts';
import { createDrawnOverview, type DrawnOverview, drawOverview } from './overview/overview.ts';
import { drawPlayers, focusOf } from './players.ts';
import { playFire } from './sounds.ts';
import {
  drawEmbers,
  drawRain,
  drawSmoke,
  drawStreaks,
  emitParticles,
  type FireParticles,
} from './weather.ts';

/** How far a house, a tree or a flame can lean onto the screen. */
const OVERHANG_TILES = 4;
/** The goal stays this much longer than other lines. */
const BRIEFING_SECONDS = 4;
const RAIN_TICKS = seconds(10);
/** The smallest pane still shows this much of the usual view's width. */
const FEWEST_TILES_FRACTION = 0.7;
const ZOOM_SECONDS = 0.8;
/** Up to this zoom, the close view shows through the overview. */
const CROSS_FADE_ZOOM = 0.2;

function rainOf({ world, tick }: Frame): number {
  const { endsAt } = only(world, SEASON);
  return endsAt === 0 ? 0 : clamp(1 - (endsAt - tick) / RAIN_TICKS, 0, 1);
}

/** A pane shows less land as well as smaller tiles, so that a firefighter stays large enough to follow. */
function scaleOf({ width, height, pane }: Viewport): number {
  // A pane as wide as the screen needs all the land that it may show, since it has only half the height.
  const share = pane?.isWide ? 1 : (pane?.share ?? 1);
  const fraction = Math.max(FEWEST_TILES_FRACTION, Math.sqrt(Math.sqrt(share)));
  return Math.max(width, height) / ((2 * VIEW_RADIUS_TILES - 2) * fraction);
}

/** A spectator sees what the player whom they follow sees. */
function wantsOverview(frame: Frame): boolean {
  const { world } = frame;
  if (!isSandbox(world)) return false;
  if (isCalledYou(frame, focusedSeat(frame))) return brushStateOf(frame, frame.seat).isZoomedOut;
  const followed = followedFirefighter(world, focusedSeat(frame));
  return isZoomedOut(frame.confirmed, followed && find(frame.confirmed, SEAT, followed.id));
}

/** The close view does not show until its ground has arrived. */
function nextZoom(viewport: Viewport, frame: Frame, zoom: number): number {
  const { x, y } = focusOf(frame);
  const lowest = zoom >= CROSS_FADE_ZOOM && !isKnown(frame.world, x, y) ? CROSS_FADE_ZOOM : 0;
  const isFirstFrame = viewport.camera.scale === 0;
  const change = viewport.reducesMotion || isFirstFrame ? 1 : viewport.deltaSeconds / ZOOM_SECONDS;
  return clamp(zoom + (wantsOverview(frame) ? change : -change), lowest, 1);
}

export function createScene(viewport: Viewport): Scene {
  const ground = sharedByPanes(viewport, 'ground', () => createGround(viewport));
  const [fire, minimap] = [createDrawnFire(), createMinimap()] as const;
  const particles: FireParticles = { puffs: [], embers: [] };

  const arrivals: Arrivals = new Map();
  const inputState = createInputState();
  const trail: Trail = [];
  let overview: DrawnOverview | undefined;
  /** From 0 in the close view to 1 in the overview. */
  let zoom = 0;
  let hasPainted = false;
  let showsHeat = false;
  let heldButtons = 0;
  let briefed = { village: -1, until: 0 };

  // It goes by the page's clock, so that someone who joins late is told too.
  const brief = (frame: Frame): void => {
    if (frame.phase !== 'play' || frame.seat < 0) return;
    const village = homeOf(frame.confirmed, frame.seat).id;
    if (village !== briefed.village) briefed = { village, until: viewport.seconds + BRIEFING_SECONDS };
    const text = viewport.seconds < briefed.until && briefingOf(frame);
    if (text) showCause(viewport, text);
  };

  const drawClose = (frame: Frame): void => {
    const { world } = frame;
    const focus = focusOf(frame);
    followCamera(viewport, focus, { scale: scaleOf(viewport) });
    const wind = windOver(world, frame.tick)(focus);
    const isBelow = isUnderground(world, focus);
    const visible = visibleTiles(viewport, levelOf(world, isBelow), OVERHANG_TILES);
    updateDrawnFire(viewport, fire, frame, visible);
    emitParticles(viewport, particles, fire, wind);
    brief(frame);
    for (const event of frame.events) {
      showEvent(viewport, event);
      const news = newsOf(frame, event);
      if (news) showCause(viewport, news);
    }
    playFire(viewport, fire);

    drawChunks(viewport, ground, frame);
    drawBorder(viewport, world, isBelow);
    drawPortals(viewport, world, visible);
    drawHouses(viewport, world, visible);
    drawDecals(viewport, fire, world, visible);
    drawCreatures(viewport, frame, visible, arrivals);
    if (showsHeat) drawHeat(viewport, world, visible);
    else {
      // In this order the fire lights its own smoke, and is never hidden by it.
      drawSmoke(viewport, particles);
      drawFirelight(viewport, fire, visible);
      drawFlames(viewport, flamesToDraw(viewport, fire), wind.x);
    }
    if (isBelow) drawGlow(viewport, focus, 8, COLOURS.gold, 0.25);
    else {
      drawEmbers(viewport, particles);
      drawStreaks(viewport, visible, wind);
      drawWarnings(viewport, frame);
      drawRain(viewport, visibleArea(viewport), wind, rainOf(frame));
    }
    const scorch = (find(world, FIREFIGHTER, frame.seat)?.scorch ?? 0) / MAX_SCORCH;
    if (scorch > 0) drawGlow(viewport, focus, 3, COLOURS.berry, scorch);
    drawSignposts(viewport, world, visible, focus);
    drawFlags(viewport, world);
    drawPlayers(viewport, frame, visible);
  };

  const drawFar = (frame: Frame): void => {
    overview ??= sharedByPanes(viewport, 'overview', () => createDrawnOverview(frame.confirmed));
    viewport.ctx.globalAlpha = Math.min(1, zoom / CROSS_FADE_ZOOM);
    drawOverview(viewport, overview, frame, focusOf(frame), scaleOf(viewport), zoom);
    viewport.ctx.globalAlpha = 1;
  };

  const draw = (frame: Frame): void => {
    zoom = nextZoom(viewport, frame, zoom);
    if (zoom < CROSS_FADE_ZOOM) drawClose(frame);
    else {
      skipChunks(ground, frame);
      fire.litAt.clear();
    }
    if (zoom > 0) drawFar(frame);
    if (isSandbox(frame.world)) drawPaintedWind(viewport, frame.confirmed);
  };

  const drawOver = (frame: Frame): void => {
    if (isSandbox(frame.world)) drawBrushes(viewport, frame, trail);
    // A minimap that is not drawn misses its changes, and so starts afresh.
    if (zoom > 0) minimap.world = null;
    else {
      drawMinimap(viewport, minimap, frame);
      drawGuidance(viewport, frame, focusOf(frame), firesOn(minimap, frame.world));
    }
  };

  const input = (device: DeviceState, frame: Frame): Input => {
    if (device.buttons & ~heldButtons & HEAT.button) showsHeat = !showsHeat;
    heldButtons = device.buttons;
    const toolInput = readInput(inputState, device, frame.world, frame.seat, viewport.seconds);
    if (!isSandbox(frame.world) || frame.seat < 0) return toolInput;
    const { held, isZoomedOut: isFar, isPainting } = brushStateOf(frame, frame.seat);
    hasPainted ||= isPainting;
    // Hints name a key or a button, and a finger paints with neither.
    if (device.kind === 'touch' && held && !hasPainted) showCause(viewport, 'Drag over the land to paint');
    return readBrushInput(device, frame, toolInput, viewport.seconds, zoom !== Number(isFar));
  };

  return { draw, drawOver, input };
}
