// The particles and sounds that events cause, and the warning before lightning.
import { contains, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import { CALLED } from '../../../shared/modes/wildfire/calls.ts';
import { FAINTED, FaintCause, WARPED } from '../../../shared/modes/wildfire/firefighters.ts';
import {
  STRIKE,
  STRIKE_RADIUS_TILES,
  STRUCK,
  WARNING_TICKS,
} from '../../../shared/modes/wildfire/lightning.ts';
import { HOUSE_CAUGHT, HOUSE_LOST, HOUSE_RESCUED } from '../../../shared/modes/wildfire/state.ts';
import { DUG, SPLASHED, TORCHED } from '../../../shared/modes/wildfire/tools.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import { shake, visibleArea } from '../../render/camera.ts';
import {
  addEffect,
  type BurstStyle,
  burst,
  flash,
  flashScreen,
  floatText,
  ring,
} from '../../render/effects.ts';
import type { Frame } from '../../render/frame.ts';
import { COLOURS } from '../../render/palette.ts';
import { fillPath, strokeArc, strokeLine } from '../../render/shapes.ts';
import { playSound } from '../../render/spatial-audio.ts';
import { drawGlow } from '../../render/sprite.ts';
import type { Viewport } from '../../render/viewport.ts';
import { PORTAL_COLOUR } from './objects.ts';
import { ALARM, HORN, THUNDER } from './sounds.ts';

export const LIGHTNING = '#dff0ff';
const LIGHTNING_GLOW = '#8fb4ff';
const SPARKS = [COLOURS.gold, COLOURS.ember, COLOURS.paper];
const SMOKE: BurstStyle = { colours: ['#3b3350', '#57496a'], fall: -2, shape: 'dot' };
const CLODS = { colours: [COLOURS.bark, COLOURS.wood, COLOURS.moss], count: 9, reach: 1.9, fall: 0.6 };

function drawBolt(viewport: Viewport, at: Vec2): void {
  const joints = Array.from({ length: 15 }, (_, i) =>
    vec(at.x + i * 0.25 + (i === 0 ? 0 : (Math.random() - 0.5) * 2.2), at.y - i * 1.7),
  );
  addEffect(viewport, 0.4, ({ ctx }, fraction) => {
    ctx.lineJoin = 'miter';
    const [alpha, width] = [1 - fraction * fraction, 1 - fraction / 2];
    ctx.globalAlpha = 0.4 * alpha;
    strokeLine(ctx, LIGHTNING_GLOW, 0.9 * width, joints);
    ctx.globalAlpha = alpha;
    strokeLine(ctx, '#fff', 0.28 * width, joints);
  });
}

function showStrike(viewport: Viewport, at: Vec2): void {
  drawBolt(viewport, at);
  flash(viewport, at, 7, LIGHTNING);
  flashScreen(viewport, LIGHTNING, 0.18);
  ring(viewport, at, 5, LIGHTNING);
  burst(viewport, at, { colours: SPARKS, count: 24, reach: 5, seconds: 0.7 });
  shake(viewport, 9);
}

function showCollapse(viewport: Viewport, at: Vec2): void {
  burst(viewport, at, { ...SMOKE, count: 14, reach: 3, size: 1.1, seconds: 1.2 });
  burst(viewport, at, { colours: SPARKS, count: 30, reach: 5, seconds: 1, fall: -1.5 });
  floatText(viewport, at, 'House lost', COLOURS.rose);
  shake(viewport, 6);
}

const EFFECTS: Readonly<Record<string, (viewport: Viewport, event: GameEvent) => void>> = {
  [STRUCK.name]: showStrike,
  [HOUSE_LOST.name]: showCollapse,
  [HOUSE_CAUGHT.name]: (viewport, at) => ring(viewport, at, 4, COLOURS.berry, 0.7),
  [SPLASHED.name]: (viewport, at) =>
    burst(viewport, at, { colours: ['#6cc6f0', '#e4f6ff'], count: 7, reach: 1.6, size: 0.18, shape: 'dot' }),
  [DUG.name]: (viewport, at) => burst(viewport, at, CLODS),
  [TORCHED.name]: (viewport, at) =>
    burst(viewport, at, { colours: SPARKS, count: 8, reach: 1.2, size: 0.14, fall: -1 }),
  [WARPED.name]: (viewport, at) => {
    ring(viewport, at, 3, PORTAL_COLOUR, 0.5);
    burst(viewport, at, { colours: [PORTAL_COLOUR, COLOURS.paper], count: 14, reach: 2.5, shape: 'dot' });
  },
  [HOUSE_RESCUED.name]: (viewport, at) => floatText(viewport, at, 'Rescued!', COLOURS.water),
  [FAINTED.name]: (viewport, at) => {
    burst(viewport, at, { colours: SPARKS, count: 12, reach: 2 });
    floatText(viewport, at, at.value === FaintCause.Lightning ? 'Struck!' : 'Too hot!', COLOURS.gold);
  },
};

export function showEvent(viewport: Viewport, event: GameEvent): void {
  const isSeen = contains(visibleArea(viewport), event);
  if (isSeen) EFFECTS[event.name]?.(viewport, event);
  // Thunder, the alarm bell and a call carry across the whole country.
  if (event.name === STRUCK.name) playSound(viewport, THUNDER, isSeen ? {} : { volume: 0.3, pitch: 0.7 });
  if (event.name === CALLED.name) playSound(viewport, HORN);
  if (event.name === HOUSE_CAUGHT.name) playSound(viewport, ALARM, { volume: isSeen ? 1 : 0.35 });
}

/** A ring closes in on each place where lightning is about to strike. */
export function drawWarnings(viewport: Viewport, { world, tick }: Frame): void {
  const { ctx } = viewport;
  for (const warning of all(world, STRIKE)) {
    const left = Math.max(0, warning.at - tick) / WARNING_TICKS;
    const at = centreOf(warning);
    if (left > 1) continue;
    drawGlow(viewport, at, STRIKE_RADIUS_TILES * 1.4, LIGHTNING_GLOW, 0.75 - 0.6 * left);
    strokeArc(ctx, LIGHTNING, 0.1, at, STRIKE_RADIUS_TILES);
    strokeArc(ctx, LIGHTNING, 0.06, at, STRIKE_RADIUS_TILES * left);
    fillPath(ctx, LIGHTNING, `M${at.x + 0.25} ${at.y - 0.8}l-.8 .95h.5l-.2 .65l.8-.95h-.5Z`);
  }
}
