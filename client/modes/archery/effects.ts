// The particles, flashes and text that each event causes.
import { add, vec } from '../../../shared/engine/math/vec2.ts';
import { rivalOf, teamOf } from '../../../shared/engine/mode/teams.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import { SHOCKWAVE } from '../../../shared/modes/archery/arrows.ts';
import { FIRST_LANTERN_SUBJECT, POINTS } from '../../../shared/modes/archery/scoring.ts';
import {
  BURST,
  FELL,
  FORFEITED,
  SCORED,
  SNUFFED,
  STRUCK,
  STUCK,
} from '../../../shared/modes/archery/state.ts';
import { ArrowState } from '../../../shared/physics/gnomes/arrow.ts';
import { DREW } from '../../../shared/physics/gnomes/bow.ts';
import { JUMPED, LANDED } from '../../../shared/physics/gnomes/walking.ts';
import { shake, visibleArea } from '../../render/camera.ts';
import { burst, flash, flashScreen, floatText, ring, UPWARD } from '../../render/effects.ts';
import { type Frame, isOnScreen } from '../../render/frame.ts';
import { COLOURS, identityOf, teamIdentity } from '../../render/palette.ts';
import { CREAK } from '../../render/physics/arrows.ts';
import { DUST, raiseDust } from '../../render/physics/gnomes.ts';
import { FIREBALL, showExplosion } from '../../render/physics/terrain.ts';
import { playSound } from '../../render/spatial-audio.ts';
import type { Viewport } from '../../render/viewport.ts';
import type { ArcheryTheme } from './scenery.ts';
import { CHEER } from './sounds.ts';

const { paper, gold, berry } = COLOURS;

function showScore(viewport: Viewport, frame: Frame, event: GameEvent): void {
  const isOwn = isOnScreen(frame, event.seat);
  const isLantern = event.subject >= FIRST_LANTERN_SUBJECT;
  const words = isLantern ? ' Fire arrow!' : event.value === POINTS.longShot ? ' Long shot' : '';
  const { colour } = identityOf(frame.confirmed, event.seat);
  const text = `+${event.value}${isOwn ? words : ''}`;
  floatText(viewport, add(event, vec(0, -2.5)), text, colour, isOwn ? 28 : 20);
  if (isOwn) playSound(viewport, CHEER, { pitch: 1 + event.value / 12 });
}

function showHit(viewport: Viewport, frame: Frame, event: GameEvent): void {
  const isVictim = isOnScreen(frame, event.subject);
  const { colour } = identityOf(frame.world, event.subject);
  flash(viewport, event, 2.5);
  ring(viewport, event, 2, paper);
  burst(viewport, event, { colours: [colour, paper], count: 14, reach: 3, size: 0.3, fall: 1.5 });
  if (isVictim) flashScreen(viewport, berry, 0.18);
  if (isVictim || isOnScreen(frame, event.seat)) shake(viewport, isVictim ? 7 : 3);
}

export function showEvent(viewport: Viewport, frame: Frame, event: GameEvent, theme: ArcheryTheme): void {
  const area = visibleArea(viewport);
  const onScreen = vec(event.x, Math.min(event.y, area.y + area.height - 1));
  switch (event.name) {
    case JUMPED.name:
    case LANDED.name:
      raiseDust(viewport, event);
      break;
    case DREW.name:
      if (isOnScreen(frame, event.seat)) playSound(viewport, CREAK);
      break;
    case STUCK.name: {
      const colours = event.value === ArrowState.InGround ? [theme.turf, theme.soils[0]] : [paper];
      burst(viewport, event, { colours, count: 7, reach: 1.5, fall: 1, angle: UPWARD, spread: 2.4 });
      break;
    }
    case STRUCK.name:
      showHit(viewport, frame, event);
      break;
    case SNUFFED.name:
      flash(viewport, event, 5, gold);
      burst(viewport, event, { ...FIREBALL, count: 24, reach: 4, seconds: 1, fall: 2.5 });
      break;
    case BURST.name:
      showExplosion(viewport, event, SHOCKWAVE.radiusTiles, theme);
      break;
    case FELL.name:
      burst(viewport, onScreen, { ...DUST, count: 12, reach: 4, size: 0.6, spread: 1 });
      break;
    case SCORED.name:
      showScore(viewport, frame, event);
      break;
    case FORFEITED.name: {
      const { name, colour } = teamIdentity(rivalOf(teamOf(frame.confirmed, event.seat)));
      floatText(viewport, add(onScreen, vec(0, -1)), `Fell! +${event.value} for ${name}`, colour);
    }
  }
}
