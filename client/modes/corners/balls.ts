// The balls: whose each is, where it will go, and what the player's block will do to it.
import { add, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, find, NOBODY } from '../../../shared/engine/world/entities.ts';
import { TICK_SECONDS } from '../../../shared/engine/world/units.ts';
import { CORNER_HEARTS } from '../../../shared/modes/corners/tuning.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { BALL, type Ball } from '../../../shared/physics/grid/ball.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import { wobble } from '../../render/effects.ts';
import { type Frame, isOnScreen, nameOf, poseOf, screenPlayers } from '../../render/frame.ts';
import { drawLabel } from '../../render/labels.ts';
import { drawGoalPointer } from '../../render/markers.ts';
import { COLOURS, type Identity, teamIdentity } from '../../render/palette.ts';
import {
  type BallTrail,
  drawBall,
  drawForecast,
  drawTrail,
  stepFraction,
} from '../../render/physics/ball.ts';
import { squareAround, strokeArc, strokeLine, strokeRounded } from '../../render/shapes.ts';
import { drawGlow } from '../../render/sprite.ts';
import { sway, type Viewport } from '../../render/viewport.ts';
import { isIntroduction } from './corners.ts';
import { forecastLegs, type PathLeg, scores, scoringCell } from './forecast.ts';

const BALL_SCALE = 1.45;
const LABEL_LIFT_TILES = 0.7;

export interface DrawnBalls {
  /** By ball. */
  readonly trails: BallTrail[];
  /** By ball. It is sought once for each of the ball's steps, so that it does not flicker. */
  suggestionsOf(seat: number): { readonly step: number; readonly cell: Vec2 | undefined }[];
}

export const placeOf = (frame: Frame, ball: Ball): Vec2 => poseOf(frame, BALL, ball.id) ?? centreOf(ball);
const identityOfOwner = ({ world }: Frame, owner: number): Identity => teamIdentity(teamOf(world, owner));

const isTeammate = ({ world }: Frame, seat: number, owner: number): boolean =>
  owner !== NOBODY && teamOf(world, owner) === teamOf(world, seat);

/** A spectator is on everyone's side. */
export function isOurs(frame: Frame, owner: number): boolean {
  const players = screenPlayers(frame);
  return players.length === 0 || players.some(({ seat }) => isTeammate(frame, seat, owner));
}

function nameOfBall(frame: Frame, owner: number): string {
  if (owner === NOBODY) return 'Free ball';
  if (frame.seat === NOBODY) return `${identityOfOwner(frame, owner).name}’s ball`;
  return owner === frame.seat ? 'Your ball' : isOurs(frame, owner) ? 'Our ball' : 'Their ball';
}

/** A leg has its owner's colour. It is a line, and not only dots, if the player's block begins it or if it scores. */
function drawLeg(viewport: Viewport, frame: Frame, leg: PathLeg, from: Vec2, fraction: number): void {
  const { ctx } = viewport;
  const { owner, block, steps } = leg;
  const isGold = scores(leg) && isOurs(frame, owner);
  const colour = isGold ? COLOURS.gold : identityOfOwner(frame, owner).colour;
  const places = steps.map(({ cell }) => centreOf(cell));
  const isOwnTouch = block && isOnScreen(frame, block.seat);
  if (isOwnTouch) drawGlow(viewport, centreOf(block), 2, colour, 0.8);
  if (isOwnTouch || scores(leg)) {
    ctx.globalAlpha = 0.55;
    strokeLine(ctx, colour, 0.16, [from, ...places]);
    ctx.globalAlpha = 1;
  }
  drawForecast(ctx, steps, fraction, colour, BALL_SCALE, isGold);
  if (!scores(leg) || isIntroduction(frame)) return;
  const end = places[places.length - 1];
  const text = isGold ? `+${CORNER_HEARTS} ♥` : 'Block it!';
  drawLabel(viewport, text, add(end, vec(0, end.y < frame.world.height / 2 ? 1.6 : -1.6)), {
    colour,
    size: 16,
  });
}

function drawSuggestion(viewport: Viewport, frame: Frame, ball: Ball, drawn: DrawnBalls, seat: number): void {
  const [gnome, suggestions] = [find(frame.world, GNOME, seat), drawn.suggestionsOf(seat)];
  if (!gnome) return;
  const step = ball.movedAt + Math.floor((frame.world.tick - ball.movedAt) / ball.stepTicks);
  if (suggestions[ball.id]?.step !== step)
    suggestions[ball.id] = { step, cell: scoringCell(frame.world, gnome, ball) };
  const { cell } = suggestions[ball.id];
  if (!cell) return;
  const square = squareAround(centreOf(cell), 1.15 + 0.08 * sway(viewport, 9));
  strokeRounded(viewport.ctx, COLOURS.gold, 0.14, square, 0.26);
  drawLabel(
    viewport,
    seat === frame.seat ? 'Block here' : `${nameOf(frame, seat)}: block here`,
    centreOf(cell),
    {
      colour: COLOURS.gold,
      size: 12,
      // Above the square, the gnome would often hide it.
      lift: -8 - 0.6 * viewport.camera.scale,
    },
  );
}

/** Each of the screen's players who `aimsBlock` also gets a square where their block would score. */
export function drawPaths(
  viewport: Viewport,
  frame: Frame,
  drawn: DrawnBalls,
  aimsBlock: (seat: number) => boolean,
): void {
  const seats = screenPlayers(frame).map(({ seat }) => seat);
  for (const ball of all(frame.world, BALL)) {
    const legs = forecastLegs(frame.world, ball, ...seats);
    let from = centreOf(ball);
    for (const [index, leg] of legs.entries()) {
      drawLeg(viewport, frame, leg, from, index === 0 ? stepFraction(ball, frame.tick) : 1);
      from = leg.steps.length > 0 ? centreOf(leg.steps[leg.steps.length - 1].cell) : from;
    }
    for (const seat of seats.filter(aimsBlock))
      if (!legs.some((leg) => scores(leg) && isTeammate(frame, seat, leg.owner)))
        drawSuggestion(viewport, frame, ball, drawn, seat);
  }
}

export function drawBalls(viewport: Viewport, frame: Frame, { trails }: DrawnBalls): void {
  for (const ball of all(frame.world, BALL)) {
    const [at, owner] = [placeOf(frame, ball), identityOfOwner(frame, ball.owner)];
    const [{ colour }, label] = [owner, nameOfBall(frame, ball.owner)];
    trails[ball.id] ??= [];
    drawTrail(viewport, trails[ball.id], at, colour);
    const stretch = wobble(viewport, (frame.tick - ball.servedAt) * TICK_SECONDS, 0.6);
    drawBall(viewport, at, owner, stretch, BALL_SCALE);
    strokeArc(viewport.ctx, COLOURS.paper, 0.1, at, 0.72);
    if (!drawGoalPointer(viewport, at, { colour, label }))
      drawLabel(viewport, label, at, { colour, lift: LABEL_LIFT_TILES * viewport.camera.scale + 10 });
  }
}
