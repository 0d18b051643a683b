// The particles, flashes and text that each event causes.

import { add, sub, vec } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import * as corners from '../../../shared/modes/corners/state.ts';
import { CORNER_HEARTS, SHOCKWAVE } from '../../../shared/modes/corners/tuning.ts';
import { DREW } from '../../../shared/physics/gnomes/bow.ts';
import { JUMPED, LANDED } from '../../../shared/physics/gnomes/walking.ts';
import { BOUNCE, headingOf, JAM, PUSH, TOUCH } from '../../../shared/physics/grid/ball.ts';
import { cellOf, indexAt, Tile } from '../../../shared/physics/grid/tiles.ts';
import { shake } from '../../render/camera.ts';
import { burst, flash, flashScreen, floatText, ring } from '../../render/effects.ts';
import { type Frame, isOnScreen } from '../../render/frame.ts';
import { COLOURS, teamIdentity } from '../../render/palette.ts';
import { CREAK } from '../../render/physics/arrows.ts';
import { SPLINTERS } from '../../render/physics/ball.ts';
import { HEART_COLOUR } from '../../render/physics/falling.ts';
import { raiseDust } from '../../render/physics/gnomes.ts';
import { showExplosion } from '../../render/physics/terrain.ts';
import { playSound } from '../../render/spatial-audio.ts';
import type { Viewport } from '../../render/viewport.ts';
import { type ArenaGraphics, themeOf } from './arena.ts';
import { isOurs } from './balls.ts';
import { hasLostHeart } from './hearts.ts';
import { CHEER, GROAN } from './sounds.ts';

const { paper, gold, ember, bark, stone, berry } = COLOURS;
const SPARKS = { colours: [gold, ember], count: 6, reach: 1.2, size: 0.16, fall: -1, shape: 'dot' } as const;
const CHIPS = { colours: [paper], count: 4, reach: 1, size: 0.14, fall: 0.6 };
const CONFETTI = { count: 50, reach: 11, size: 0.4, seconds: 1.2, fall: 2 };

const CAUSES: Readonly<Record<number, string>> = {
  [corners.KnockoutCause.Rock]: 'Flattened by a rock',
  [corners.KnockoutCause.Blast]: 'Blown up',
  [corners.KnockoutCause.FireArrow]: 'Hit by a burning arrow',
  [corners.KnockoutCause.Crushed]: 'Buried',
};

interface EffectContext {
  readonly frame: Frame;
  readonly arena: ArenaGraphics;
  /** The colour of the team that the event's seat plays for. */
  readonly colour: string;
}

type EventEffect = (viewport: Viewport, event: GameEvent, context: EffectContext) => void;

function showScore(viewport: Viewport, event: GameEvent, { frame, colour }: EffectContext): void {
  const isCorner = event.value === CORNER_HEARTS;
  const { world } = frame;
  const inward = vec(Math.sign(world.width / 2 - event.x), Math.sign(world.height / 2 - event.y));
  const at = isCorner ? add(event, vec(2 * inward.x, 1 + 2 * inward.y)) : event;
  floatText(viewport, at, `+${event.value} ♥`, colour, isCorner ? 44 : 20);
  if (isCorner) playSound(viewport, isOurs(frame, event.seat) ? CHEER : GROAN);
}

function showHit(viewport: Viewport, event: GameEvent, { frame }: EffectContext, size: number): void {
  const isOwn = isOnScreen(frame, event.subject);
  const { colour } = teamIdentity(teamOf(frame.world, event.subject));
  flash(viewport, event, 2 * size);
  const colours = [colour, paper];
  burst(viewport, event, { colours, count: 9 * size, reach: 2 * size, size: 0.28, fall: 1.5 });
  if (isOwn) flashScreen(viewport, berry, 0.12 * size);
  if (isOwn || isOnScreen(frame, event.seat)) shake(viewport, (isOwn ? 5 : 2) * size);
}

const EFFECTS: Readonly<Record<string, EventEffect>> = {
  [JUMPED.name]: raiseDust,
  [LANDED.name]: raiseDust,
  [DREW.name](viewport, event, { frame }) {
    if (isOnScreen(frame, event.seat)) playSound(viewport, CREAK);
  },
  [BOUNCE.name]: (viewport, event, { colour }) => ring(viewport, event, 1.1, colour, 0.25),
  [TOUCH.name](viewport, event, { frame, colour }) {
    flash(viewport, event, 2.2, colour);
    ring(viewport, event, 2.4, colour);
    burst(viewport, event, { colours: [colour, paper], count: 12, reach: 2.4, size: 0.26 });
    if (isOnScreen(frame, event.seat)) shake(viewport, 3);
  },
  [PUSH.name](viewport, event, { frame, arena }) {
    const from = sub(cellOf(event), headingOf(event.value));
    arena.slides.set(indexAt(frame.world, cellOf(event)), { from, at: viewport.seconds });
  },
  [JAM.name](viewport, event) {
    flash(viewport, event, 1.6);
    burst(viewport, event, SPLINTERS);
  },
  [corners.CORNERED.name](viewport, event, { colour }) {
    flash(viewport, event, 7, colour);
    ring(viewport, event, 9, colour, 0.7);
    burst(viewport, event, { ...CONFETTI, colours: [gold, colour, paper] });
    shake(viewport, 8);
  },
  [corners.SCORED.name]: showScore,
  [corners.RELIT.name]: (viewport, event) => ring(viewport, event, 6, gold, 0.7),
  [corners.SERVED.name](viewport, event) {
    ring(viewport, event, 4, paper, 0.8);
    if (event.subject > 0) floatText(viewport, add(event, vec(0, -2)), 'Second ball!', gold, 36);
  },
  [corners.HALF_TIME.name]: (viewport) => flashScreen(viewport, paper, 0.5),
  [corners.HEART_TAKEN.name]: (viewport, event) =>
    burst(viewport, event, { colours: [HEART_COLOUR, paper], shape: 'dot' }),
  [corners.KNOCKED.name]: (viewport, event, context) => showHit(viewport, event, context, 1),
  [corners.KNOCKOUT.name](viewport, event, context) {
    showHit(viewport, event, context, 2);
    ring(viewport, event, 3, berry);
    const cost = hasLostHeart(context.frame, event.subject) ? ' −1 ♥' : '';
    floatText(viewport, add(event, vec(0, -1)), CAUSES[event.value] + cost, HEART_COLOUR, 18);
  },
  [corners.ARRIVED.name]: (viewport, event, { frame, colour }) =>
    ring(viewport, event, isOnScreen(frame, event.seat) ? 6 : 2, colour, 0.6),
  [corners.STUCK.name]: (viewport, event) => burst(viewport, event, event.value ? SPARKS : CHIPS),
  [corners.PARRIED.name](viewport, event, { colour }) {
    ring(viewport, event, 1.3, colour, 0.25);
    burst(viewport, event, SPARKS);
  },
  [corners.ARROW_LIT.name]: (viewport, event) => burst(viewport, event, SPARKS),
  [corners.CAUGHT_FIRE.name]: (viewport, event) => burst(viewport, event, SPARKS),
  [corners.THUD.name](viewport, event) {
    if (event.value === Tile.Heart) return;
    raiseDust(viewport, add(event, vec(0, 0.5)));
    shake(viewport, 2);
  },
  [corners.CRUMBLED.name](viewport, event) {
    const isWooden = event.value === Tile.Crate || event.value === Tile.Timber;
    const colours = isWooden ? [ember, bark, COLOURS.ink] : [stone, COLOURS.twilight];
    burst(viewport, event, { colours, count: 7, reach: 1.1, size: 0.34, seconds: 0.7, fall: 2 });
  },
  [corners.EXPLODED.name]: (viewport, event, { frame }) =>
    showExplosion(viewport, event, SHOCKWAVE.radiusTiles, themeOf(frame.world)),
};

export function showEvent(viewport: Viewport, frame: Frame, arena: ArenaGraphics, event: GameEvent): void {
  const { colour } = teamIdentity(teamOf(frame.world, event.seat));
  EFFECTS[event.name]?.(viewport, event, { frame, arena, colour });
}
