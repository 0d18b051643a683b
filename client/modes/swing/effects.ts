// The particles and the sound of each event.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { angleOf, vec } from '../../../shared/engine/math/vec2.ts';
import { find } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import {
  BOOSTED,
  FINISHED,
  HOPPED,
  headingOf,
  PASSED,
  POPPED,
  RACER,
  RING,
  SANK,
  waterLevel,
} from '../../../shared/modes/swing/state.ts';
import { BUMP } from '../../../shared/physics/bodies/contacts.ts';
import { Hook, ROPE, ROPE_CAUGHT } from '../../../shared/physics/bodies/rope.ts';
import { shake } from '../../render/camera.ts';
import { burst, flash, floatText, ring, UPWARD } from '../../render/effects.ts';
import { type Frame, nameOf } from '../../render/frame.ts';
import { showCause } from '../../render/markers.ts';
import { COLOURS, identityOf } from '../../render/palette.ts';
import { playSound } from '../../render/spatial-audio.ts';
import type { Viewport } from '../../render/viewport.ts';
import { runOf } from './best-runs.ts';
import { RING_COLOUR } from './hoops.ts';
import { SOUNDS } from './sounds.ts';

const { paper, gold, berry, water, moss, peach, stone, wood } = COLOURS;
const CONFETTI = { reach: 13, fall: 5, size: 0.45, seconds: 1.6 };
const BOOST = { colours: [RING_COLOUR, paper], count: 14, reach: 9, spread: 0.7, size: 0.3 };
const SPLASH = { count: 22, reach: 6, fall: 5, size: 0.4, seconds: 0.8, angle: UPWARD, spread: 1.2 };
/** Seven rivals' ropes at full volume would drown the player's own. */
const RIVAL_VOLUME = 0.25;

function showSplit(viewport: Viewport, frame: Frame, event: GameEvent): void {
  const best = runOf(frame).toBeat?.splits[event.value - 1];
  const racer = find(frame.world, RACER, event.seat);
  if (best === undefined || !racer) return;
  const behind = (event.tick - racer.startedAt - best) * TICK_SECONDS;
  const text = `${behind > 0 ? '+' : '−'}${Math.abs(behind).toFixed(2)}`;
  floatText(viewport, vec(event.x, event.y - 3), text, behind > 0 ? peach : '#9df08a', 28);
}

function showBoost(viewport: Viewport, frame: Frame, event: GameEvent): void {
  const hoop = find(frame.world, RING, event.value);
  if (!hoop) return;
  flash(viewport, positionOf(hoop), 5, RING_COLOUR);
  burst(viewport, event, { ...BOOST, angle: angleOf(headingOf(hoop)) });
}

function showSinking(viewport: Viewport, { world }: Frame, event: GameEvent): void {
  if (event.value === 0)
    burst(viewport, event, { colours: [paper, stone], shape: 'dot', size: 0.6, reach: 2 });
  else burst(viewport, vec(event.x, waterLevel(world)), { ...SPLASH, colours: [water, paper], shape: 'dot' });
}

/** Says why the player has been sent back, or what is tugging at them. */
export function causeOf(frame: Frame, { name, seat, value }: GameEvent): string | undefined {
  const { world } = frame;
  if (name === ROPE_CAUGHT.name && value === Hook.Rival && find(world, ROPE, seat)?.target === frame.seat)
    return `${nameOf(frame, seat)} has hooked you for a tow`;
  if (name !== SANK.name || seat !== frame.seat) return undefined;
  const place = find(world, RACER, seat)?.passed ? 'your last hoop' : 'the start';
  return value === 0 ? `You asked to go back to ${place}` : `You fell in the water. Back to ${place}`;
}

export function showEvent(viewport: Viewport, frame: Frame, event: GameEvent, followed: number): void {
  const isOwn = event.subject === followed;
  const { colour } = identityOf(frame.world, event.seat);
  const force = event.name === BUMP.name ? clamp(event.value / 30, 0.2, 1) : 1;
  // Each checkpoint rings a step higher than the last.
  const pitch = event.name === PASSED.name ? 2 ** (Math.min(event.value - 1, 6) / 6) : 1;
  if (Object.hasOwn(SOUNDS, event.name))
    playSound(viewport, SOUNDS[event.name], { at: event, volume: force * (isOwn ? 1 : RIVAL_VOLUME), pitch });

  const cause = causeOf(frame, event);
  if (cause) showCause(viewport, cause);

  switch (event.name) {
    case ROPE_CAUGHT.name:
      ring(viewport, event, 1.3, colour, 0.25);
      if (isOwn) burst(viewport, event, { colours: [paper, wood], count: 6, fall: 1.5 });
      break;
    case BUMP.name:
      burst(viewport, event, { colours: [paper], count: 3 + 7 * force, reach: 1 + 2 * force, shape: 'dot' });
      if (force > 0.5) flash(viewport, event, 2);
      if (isOwn && force > 0.5) shake(viewport, 5 * force);
      break;
    case HOPPED.name:
    case POPPED.name:
      ring(viewport, event, event.name === POPPED.name ? 2.4 : 1.2, paper, 0.25);
      break;
    case PASSED.name:
      ring(viewport, event, isOwn ? 5 : 2, isOwn ? gold : colour);
      if (isOwn) burst(viewport, event, { colours: [gold, paper], count: 16, reach: 6, size: 0.3 });
      if (event.seat === frame.seat) showSplit(viewport, frame, event);
      break;
    case FINISHED.name: {
      const colours = [colour, gold, berry, paper, water, moss];
      burst(viewport, event, { ...CONFETTI, colours, count: isOwn ? 70 : 20 });
      break;
    }
    case BOOSTED.name:
      showBoost(viewport, frame, event);
      if (isOwn) shake(viewport, 3);
      break;
    case SANK.name:
      showSinking(viewport, frame, event);
      if (isOwn) shake(viewport, 4);
  }
}
