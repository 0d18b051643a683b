import { clamp } from '../../../shared/engine/math/scalar.ts';
import { find, only } from '../../../shared/engine/world/entities.ts';
import type { Input } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { createInputState, readInput } from '../../../shared/modes/wildfire/input.ts';
import { VIEW_RADIUS_TILES } from '../../../shared/modes/wildfire/interest.ts';
import { FIREFIGHTER, isUnderground, MAX_SCORCH, SEASON } from '../../../shared/modes/wildfire/state.ts';
import { homeOf } from '../../../shared/modes/wildfire/villages.ts';
import { prevailingWind } from '../../../shared/modes/wildfire/wind.ts';
import type { DeviceState } from '../../input/devices.ts';
import { followCamera, visibleArea } from '../../render/camera.ts';
import { drawChunks } from '../../render/chunk-cache.ts';
import type { Frame } from '../../render/frame.ts';
import { showCause } from '../../render/markers.ts';
import { COLOURS } from '../../render/palette.ts';
import { drawFlames } from '../../render/physics/flames.ts';
import { drawGlow } from '../../render/sprite.ts';
import type { Scene } from '../../render/view.ts';
import { sharedByPanes, type Viewport } from '../../render/viewport.ts';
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

export function createScene(viewport: Viewport): Scene {
  const ground = sharedByPanes(viewport, 'ground', () => createGround(viewport));
  const [fire, minimap] = [createDrawnFire(), createMinimap()] as const;
  const particles: FireParticles = { puffs: [], embers: [] };

  const arrivals: Arrivals = new Map();
  const inputState = createInputState();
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

  const draw = (frame: Frame): void => {
    const { world } = frame;
    const focus = focusOf(frame);
    followCamera(viewport, focus, { scale: scaleOf(viewport) });
    const wind = prevailingWind(world.setup.seed, frame.tick);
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

  const drawOver = (frame: Frame): void => {
    drawMinimap(viewport, minimap, frame);
    drawGuidance(viewport, frame, focusOf(frame), firesOn(minimap, frame.world));
  };

  const input = (device: DeviceState, frame: Frame): Input => {
    if (device.buttons & ~heldButtons & HEAT.button) showsHeat = !showsHeat;
    heldButtons = device.buttons;
    return readInput(inputState, device, frame.world, frame.seat, viewport.seconds);
  };

  return { draw, drawOver, input };
}
