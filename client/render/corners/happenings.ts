// What each event looks like.
import { add, sub, vec } from '../../../shared/math/vec2.ts';
import { indexAt } from '../../../shared/modes/corners/ground.ts';
import * as corners from '../../../shared/modes/corners/state.ts';
import { CORNER_HEARTS, SHOCKWAVE } from '../../../shared/modes/corners/tuning.ts';
import { teamOf } from '../../../shared/modes/teams.ts';
import { BOUNCE, headingOf, JAM, PUSH, TOUCH } from '../../../shared/physics/ball.ts';
import { DREW } from '../../../shared/physics/bow.ts';
import { JUMPED, LANDED } from '../../../shared/physics/walker.ts';
import { cellOf, Tile } from '../../../shared/world/tiles.ts';
import type { GameEvent } from '../../../shared/world/world.ts';
import { playSound } from '../../audio/sound.ts';
import { CREAK } from '../arrows.ts';
import { showExplosion } from '../explosion.ts';
import { HEART_COLOUR } from '../falling.ts';
import type { Frame } from '../frame.ts';
import { raiseDust } from '../gnomes.ts';
import { shake } from '../kit/camera.ts';
import { burst, flash, flashScreen, floatText, ring } from '../kit/effects.ts';
import { teamIdentity } from '../kit/identity.ts';
import { COLOURS } from '../kit/palette.ts';
import type { Stage } from '../kit/stage.ts';
import { type Arena, earthOf } from './arena.ts';
import { CAUSES } from './hud.tsx';
import { CHEER, GROAN } from './sounds.ts';

const { paper, gold, ember, wood, bark, stone, berry } = COLOURS;
const SPARKS = { colours: [gold, ember], count: 6, reach: 1.2, size: 0.16, fall: -1, shape: 'dot' } as const;

interface Sight {
  readonly frame: Frame;
  readonly arena: Arena;
  /** Of the team of the event's seat. */
  readonly colour: string;
}

type Show = (stage: Stage, event: GameEvent, sight: Sight) => void;

function showScore(stage: Stage, event: GameEvent, { frame, colour }: Sight): void {
  const isCorner = event.value === CORNER_HEARTS;
  const { world, seat } = frame;
  const inward = vec(Math.sign(world.width / 2 - event.x), Math.sign(world.height / 2 - event.y));
  const at = isCorner ? add(event, vec(2 * inward.x, 1 + 2 * inward.y)) : event;
  floatText(stage, at, `+${event.value} ♥`, colour, isCorner ? 44 : 20);
  if (isCorner)
    playSound(stage, seat < 0 || teamOf(world, seat) === teamOf(world, event.seat) ? CHEER : GROAN);
}

function showBlow(stage: Stage, event: GameEvent, { frame }: Sight, size: number): void {
  const isOwn = event.subject === frame.seat;
  const { colour } = teamIdentity(teamOf(frame.world, event.subject));
  flash(stage, event, 2 * size);
  burst(stage, event, { colours: [colour, paper], count: 9 * size, reach: 2 * size, size: 0.28, fall: 1.5 });
  if (isOwn) flashScreen(stage, berry, 0.12 * size);
  if (isOwn || event.seat === frame.seat) shake(stage, (isOwn ? 5 : 2) * size);
}

const SHOWS: Readonly<Record<string, Show>> = {
  [JUMPED.name]: raiseDust,
  [LANDED.name]: raiseDust,
  [DREW.name](stage, event, { frame }) {
    if (event.seat === frame.seat) playSound(stage, CREAK);
  },
  [BOUNCE.name]: (stage, event, { colour }) => ring(stage, event, 1.1, colour, 0.25),
  [TOUCH.name](stage, event, { frame, colour }) {
    flash(stage, event, 2.2, colour);
    ring(stage, event, 2.4, colour);
    burst(stage, event, { colours: [colour, paper], count: 12, reach: 2.4, size: 0.26 });
    if (event.seat === frame.seat) shake(stage, 3);
  },
  [PUSH.name](stage, event, { frame, arena }) {
    const from = sub(cellOf(event), headingOf(event.value));
    arena.slides.set(indexAt(frame.world, cellOf(event)), { from, at: stage.seconds });
  },
  [JAM.name](stage, event) {
    flash(stage, event, 1.6);
    burst(stage, event, { colours: [wood, stone, bark], count: 14, reach: 1.8, size: 0.24 });
  },
  [corners.CORNERED.name](stage, event, { colour }) {
    flash(stage, event, 7, colour);
    ring(stage, event, 9, colour, 0.7);
    burst(stage, event, {
      colours: [gold, colour, paper],
      count: 50,
      reach: 11,
      size: 0.4,
      seconds: 1.2,
      fall: 2,
    });
    shake(stage, 8);
  },
  [corners.SCORED.name]: showScore,
  [corners.RELIT.name]: (stage, event) => ring(stage, event, 6, gold, 0.7),
  [corners.SERVED.name](stage, event) {
    ring(stage, event, 4, paper, 0.8);
    if (event.subject > 0) floatText(stage, add(event, vec(0, -2)), 'Second ball!', gold, 36);
  },
  [corners.HALF_TIME.name]: (stage) => flashScreen(stage, paper, 0.5),
  [corners.HEART_TAKEN.name]: (stage, event) =>
    burst(stage, event, { colours: [HEART_COLOUR, paper], shape: 'dot' }),
  [corners.KNOCKED.name]: (stage, event, sight) => showBlow(stage, event, sight, 1),
  [corners.KNOCKOUT.name](stage, event, sight) {
    showBlow(stage, event, sight, 2);
    ring(stage, event, 3, berry);
    floatText(stage, add(event, vec(0, -1)), `${CAUSES[event.value]} −1 ♥`, HEART_COLOUR, 18);
  },
  [corners.ARRIVED.name]: (stage, event, { frame, colour }) =>
    ring(stage, event, event.seat === frame.seat ? 6 : 2, colour, 0.6),
  [corners.STUCK.name]: (stage, event) =>
    burst(
      stage,
      event,
      event.value ? SPARKS : { colours: [paper], count: 4, reach: 1, size: 0.14, fall: 0.6 },
    ),
  [corners.PARRIED.name](stage, event, { colour }) {
    ring(stage, event, 1.3, colour, 0.25);
    burst(stage, event, SPARKS);
  },
  [corners.ARROW_LIT.name]: (stage, event) => burst(stage, event, SPARKS),
  [corners.CAUGHT_FIRE.name]: (stage, event) => burst(stage, event, SPARKS),
  [corners.THUD.name](stage, event) {
    if (event.value === Tile.Heart) return;
    raiseDust(stage, add(event, vec(0, 0.5)));
    shake(stage, 2);
  },
  [corners.CRUMBLED.name](stage, event) {
    const colours =
      event.value === Tile.Crate || event.value === Tile.Timber
        ? [ember, bark, COLOURS.ink]
        : [stone, COLOURS.twilight];
    burst(stage, event, { colours, count: 7, reach: 1.1, size: 0.34, seconds: 0.7, fall: 2 });
  },
  [corners.EXPLODED.name]: (stage, event, { frame }) =>
    showExplosion(stage, event, SHOCKWAVE.radiusTiles, earthOf(frame.world)),
};

export function showEvent(stage: Stage, frame: Frame, arena: Arena, event: GameEvent): void {
  const { colour } = teamIdentity(teamOf(frame.world, event.seat));
  SHOWS[event.name]?.(stage, event, { frame, arena, colour });
}
