// Each archer with their bow, and what marks the player: the pointer, the quiver and the start of their shot.
import { equals, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { find, SEAT } from '../../../shared/engine/world/entities.ts';
import { ALL_BUTTONS, Button, directionOf } from '../../../shared/engine/world/input.ts';
import { towardRivals } from '../../../shared/modes/archery/input.ts';
import { arrowsOf, QUIVER_ARROWS } from '../../../shared/modes/archery/quiver.ts';
import { ARCHER, isSafe } from '../../../shared/modes/archery/state.ts';
import { isWaiting, turnOf } from '../../../shared/modes/archery/turns.ts';
import { windOf } from '../../../shared/modes/archery/wind.ts';
import { previewDots } from '../../../shared/physics/gnomes/arrow.ts';
import { BOW, drawOf, launchOf } from '../../../shared/physics/gnomes/bow.ts';
import { GNOME, GNOME_HALF_TILES, type Gnome, isDazed } from '../../../shared/physics/gnomes/gnome.ts';
import { isScaleOverridden, visibleArea } from '../../render/camera.ts';
import { type Frame, playerFrame, poseOf, screenPlayerAt } from '../../render/frame.ts';
import { drawLabel, drawNameTag, drawOffscreenMarker } from '../../render/labels.ts';
import { drawGoalPointer, drawPlayerMarker } from '../../render/markers.ts';
import { COLOURS, identityOf } from '../../render/palette.ts';
import { drawTrajectory } from '../../render/physics/arrows.ts';
import { drawBubble, drawGnome, GNOME_TOP_TILES } from '../../render/physics/gnomes.ts';
import { fillPath, fillRounded } from '../../render/shapes.ts';
import type { Viewport } from '../../render/viewport.ts';

/** Both camps must fit on an upright phone, so there the gnomes are drawn as if a tile were this large. */
const LEGIBLE_PIXELS_PER_TILE = 11;
/** The quiver floats above the name tag, where no thumb covers it. Its sizes are in CSS pixels. */
const QUIVER = { lift: 48, height: 24, slot: 11, padding: 4 };
const UPRIGHT_ARROW = 'M0 0L4 6H1V12L3.5 15V18L0 15.5L-3.5 18V15L-1 12V6H-4Z';
const ARROW_PIXELS = 18;

/** The next arrow grows from the bottom of its slot. */
function drawQuiver({ ctx, camera }: Viewport, hat: Vec2, arrows: number, slots: number): void {
  const { lift, height, slot, padding } = QUIVER;
  const width = slots * slot + 2 * padding;
  ctx.save();
  ctx.transform(1 / camera.scale, 0, 0, 1 / camera.scale, hat.x, hat.y);
  ctx.globalAlpha = 0.7;
  fillRounded(ctx, COLOURS.ink, { x: -width / 2, y: -lift, width, height }, 7);
  ctx.translate((-(slots - 1) * slot) / 2, (height - ARROW_PIXELS) / 2 - lift);
  ctx.globalAlpha = 1;
  for (let index = 0; index < slots; index++) {
    const grown = Math.max(0, arrows - index) * ARROW_PIXELS;
    if (arrows < index + 1)
      fillRounded(ctx, COLOURS.mauve, { x: -4, y: ARROW_PIXELS - grown, width: 8, height: grown }, 2);
    fillPath(ctx, arrows >= index + 1 ? COLOURS.paper : COLOURS.twilight, UPRIGHT_ARROW);
    ctx.translate(slot, 0);
  }
  ctx.restore();
}

/** It also says why the bow does not answer. */
function drawOwnArrows(viewport: Viewport, { world, seat, input }: Frame, hat: Vec2): void {
  if (isScaleOverridden(viewport)) return;
  const arrows = arrowsOf(world, seat);
  drawQuiver(viewport, hat, arrows, turnOf(world) ? 1 : QUIVER_ARROWS);
  const refused = isWaiting(world, seat) ? ALL_BUTTONS : arrows < 1 ? Button.Primary : 0;
  const reason = turnOf(world) ? 'Wait for your turn' : 'Wait for an arrow';
  if (input.buttons & refused)
    drawLabel(viewport, reason, hat, { colour: COLOURS.gold, lift: QUIVER.lift + 11 });
}

/** A local player's bow follows `ownAim`, which is newer than anything in the world. */
export function drawArcher(viewport: Viewport, frame: Frame, gnome: Gnome, ownAim: Vec2): void {
  const { world } = frame;
  const [seat, bow] = [find(world, SEAT, gnome.id), find(world, BOW, gnome.id)];
  const at = poseOf(frame, GNOME, gnome.id);
  // One who has fallen comes back only once the server has said so.
  if (!seat || !bow || !at || gnome.life !== find(frame.confirmed, GNOME, gnome.id)?.life) return;
  const player = screenPlayerAt(frame, seat.id);
  const followsOwnAim = player?.local !== undefined && !equals(ownAim, ZERO);
  const isDrawing = bow.drawnAt > 0;
  const atEase = vec(directionOf(seat.buttons).x || towardRivals(world, seat.id), 0.35);
  const aim = followsOwnAim ? ownAim : isDrawing ? vec(seat.aimX, seat.aimY) : atEase;
  const draw = isDrawing ? drawOf(bow, aim, frame.tick + 1) : null;
  const isBurning = [world, frame.confirmed].every((each) => find(each, ARCHER, seat.id)?.flame === 1);
  const { ctx, camera } = viewport;
  const size = Math.max(1, LEGIBLE_PIXELS_PER_TILE / camera.scale);
  const feet = vec(at.x, at.y + GNOME_HALF_TILES.y);
  const tallTiles = (GNOME_TOP_TILES + GNOME_HALF_TILES.y) * size;
  ctx.save();
  ctx.transform(size, 0, 0, size, feet.x * (1 - size), feet.y * (1 - size));
  const closer = { ...viewport, pixelsPerTile: viewport.pixelsPerTile * size };
  drawGnome(closer, frame, gnome, at, { facing: aim.x < 0 ? -1 : 1, bow: { aim, draw, isBurning } });
  if (isSafe(world, seat.id) && !isDazed(world, gnome)) drawBubble(closer, at);
  ctx.restore();
  const area = visibleArea(viewport);
  const isSeen = at.x > area.x && at.x < area.x + area.width;
  const raised = isSeen
    ? drawNameTag(viewport, frame, seat.id, feet, tallTiles + 0.15, QUIVER.height + 2 * QUIVER.padding)
    : 0;

  const { colour } = identityOf(world, seat.id);
  const ownTeam = teamOf(world, frame.seat);
  if (ownTeam && seat.team !== ownTeam) drawGoalPointer(viewport, at, { colour, label: 'Rival' });
  else drawOffscreenMarker(viewport, at, colour);
  if (!player) return;
  const own = playerFrame(frame, player);
  drawOwnArrows(viewport, own, vec(at.x, feet.y - tallTiles - raised / camera.scale));
  const ringTiles = tallTiles / 2 + QUIVER.height / camera.scale;
  drawPlayerMarker(viewport, own, vec(at.x, feet.y - tallTiles / 2), ringTiles, gnome.life);
  if (draw !== null)
    drawTrajectory(viewport, previewDots(launchOf(at, aim, draw), windOf(world), world.tick + 1), draw);
}
