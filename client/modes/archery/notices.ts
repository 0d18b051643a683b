// Tells a player who hit them, what their own hit is worth, why they fell, and when their turn has come.
import { add, vec } from '../../../shared/engine/math/vec2.ts';
import { rivalOf, teamOf } from '../../../shared/engine/mode/teams.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import { hasArrow } from '../../../shared/modes/archery/quiver.ts';
import { FIRST_LANTERN_SUBJECT, POINTS } from '../../../shared/modes/archery/scoring.ts';
import { FORFEITED, SCORED } from '../../../shared/modes/archery/state.ts';
import { turnOf } from '../../../shared/modes/archery/turns.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { floatText, ring } from '../../render/effects.ts';
import { type Frame, nameOf, poseOf } from '../../render/frame.ts';
import { showCauseTo } from '../../render/markers.ts';
import { COLOURS, teamIdentity } from '../../render/palette.ts';
import { playSound } from '../../render/spatial-audio.ts';
import type { Viewport } from '../../render/viewport.ts';
import { YOUR_TURN } from './sounds.ts';

/** A fall this soon after a hit is put down to that hit. */
const TUMBLE_TICKS = seconds(3);
/** It clears the name tag and the quiver. */
const TURN_LIFT_PIXELS = 90;

export interface Notices {
  /** The latest score that a rival made by hitting the player. */
  hit?: GameEvent;
  /** The number of the last turn that was announced. */
  turn?: number;
  /** The points of the player's last hit on a rival. */
  worth?: number;
}

function causeOf(notices: Notices, frame: Frame, seat: number, event: GameEvent): string | undefined {
  if (event.subject !== seat) return undefined;
  const cost = `+${event.value} for ${teamIdentity(rivalOf(teamOf(frame.confirmed, seat))).name}`;
  if (event.name === SCORED.name) {
    notices.hit = event;
    return `${nameOf(frame, event.seat)} hit you: ${cost}`;
  }
  if (event.name !== FORFEITED.name) return undefined;
  const { hit } = notices;
  const wasHit = hit && event.tick - hit.tick < TUMBLE_TICKS;
  return `${wasHit ? `${nameOf(frame, hit.seat)} knocked you` : 'You fell'} off the edge: ${cost}`;
}

/** It is said for the first hit, and whenever a hit is worth something else than the one before. */
function worthOf(notices: Notices, frame: Frame, seat: number, event: GameEvent): string | undefined {
  const isOwnHit = event.name === SCORED.name && event.seat === seat && event.subject < FIRST_LANTERN_SUBJECT;
  if (!isOwnHit || event.value === notices.worth) return undefined;
  notices.worth = event.value;
  const other =
    event.value === POINTS.longShot
      ? `A close hit gives ${POINTS.hit}`
      : `A long shot gives ${POINTS.longShot}`;
  return `You hit ${nameOf(frame, event.subject)}: +${event.value}. ${other}`;
}

function announceTurn(notices: Notices, viewport: Viewport, frame: Frame, seat: number): void {
  const [turn, at] = [turnOf(frame.world), poseOf(frame, GNOME, seat)];
  if (!turn || !at || turn.number === notices.turn || !hasArrow(frame.world, seat)) return;
  notices.turn = turn.number;
  floatText(
    viewport,
    add(at, vec(0, -2 - TURN_LIFT_PIXELS / viewport.camera.scale)),
    seat === frame.seat ? 'Your turn' : `${nameOf(frame, seat)}’s turn`,
    COLOURS.gold,
    28,
  );
  ring(viewport, at, 4, COLOURS.gold, 0.7);
  playSound(viewport, YOUR_TURN);
}

export function showNotices(notices: Notices, viewport: Viewport, frame: Frame, seat: number): void {
  for (const event of frame.events) {
    const cause = causeOf(notices, frame, seat, event) ?? worthOf(notices, frame, seat, event);
    if (cause) showCauseTo(viewport, frame, seat, cause);
  }
  announceTurn(notices, viewport, frame, seat);
}
