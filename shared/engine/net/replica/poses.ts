// Where things are drawn: between the last two ticks, plus what is left of any correction.
// It touches the picture only. The predicted world takes each correction whole.
import { lerp, wrapAngle } from '../../math/scalar.ts';
import { add, clampLength, equals, length, mix, scale, sub, type Vec2, ZERO } from '../../math/vec2.ts';
import { all, type Kind, NOBODY, type Pose } from '../../world/entities.ts';
import type { Row, World } from '../../world/world.ts';

/** With this time constant, a tenth of a correction is left after about 100 ms. */
const FADE_MS = 36;
/** A large correction takes longer instead, since a faster glide would read as a jump. */
export const MAX_FADE_TILES_PER_SECOND = 24;
/** A rival's correction mostly means that they have turned, and a player needs to see that soon. */
const RIVAL_FADE_PACE = 7;

interface Track {
  previous: Pose;
  current: Pose;
  offset: Vec2;
  angleOffset: number;
}

/** By kind, then by id. */
export type Poses = Map<string, Map<number, Track>>;

export interface DrawnPose extends Vec2 {
  readonly angle: number;
}

type OwnSeats = readonly { readonly seat: number }[];

const isOwn = (own: OwnSeats, owner: number): boolean => own.some(({ seat }) => seat === owner);

const turn = (from: Pose, to: Pose): number => wrapAngle((to.angle ?? 0) - (from.angle ?? 0));

function updateTracks(
  poses: Poses,
  kinds: readonly Kind<Row>[],
  world: World,
  update: (track: Track, pose: Pose, kind: string) => void,
): void {
  for (const kind of kinds) {
    if (!kind.pose) continue;
    const before = poses.get(kind.name);
    const tracks = new Map<number, Track>();
    for (const entity of all(world, kind)) {
      const pose = kind.pose(entity, world);
      const track = before?.get(entity.id);
      const continues = track !== undefined && track.current.life === pose.life;
      if (continues) update(track, pose, kind.name);
      tracks.set(
        entity.id,
        continues ? track : { previous: pose, current: pose, offset: ZERO, angleOffset: 0 },
      );
    }
    poses.set(kind.name, tracks);
  }
}

/** Call when the world has moved on by a tick, or in a replay by a snapshot. */
export function followPoses(poses: Poses, kinds: readonly Kind<Row>[], world: World): void {
  updateTracks(poses, kinds, world, (track, pose) => {
    track.previous = track.current;
    track.current = pose;
  });
}

/** Call when the same tick has turned out differently. The picture stays where it was, for now. */
export function correctPoses(
  poses: Poses,
  kinds: readonly Kind<Row>[],
  world: World,
  report: (kind: string, pose: Pose, tiles: number) => void,
): void {
  updateTracks(poses, kinds, world, (track, pose, kind) => {
    const error = sub(track.current, pose);
    const angleError = turn(pose, track.current);
    if (error.x !== 0 || error.y !== 0) report(kind, pose, length(error));
    const { x, y } = sub(track.previous, error);
    track.previous = { x, y, angle: (track.previous.angle ?? 0) - angleError };
    track.current = pose;
    track.offset = add(track.offset, error);
    track.angleOffset = wrapAngle(track.angleOffset + angleError);
  });
}

export function fadeCorrections(poses: Poses, elapsedMs: number, own: OwnSeats): void {
  for (const tracks of poses.values()) {
    for (const track of tracks.values()) {
      if (equals(track.offset, ZERO) && track.angleOffset === 0) continue;
      const { owner = NOBODY } = track.current;
      const fadedMs = owner === NOBODY || isOwn(own, owner) ? elapsedMs : elapsedMs * RIVAL_FADE_PACE;
      const fraction = fadedMs / (fadedMs + FADE_MS);
      const maxTiles = (MAX_FADE_TILES_PER_SECOND * fadedMs) / 1000;
      track.offset = sub(track.offset, clampLength(scale(track.offset, fraction), maxTiles));
      track.angleOffset *= 1 - fraction;
    }
  }
}

/** `blend` runs from 0 at the previous pose to 1 at the current one. */
export function drawnPose(poses: Poses, kind: string, id: number, blend: number): DrawnPose | undefined {
  const track = poses.get(kind)?.get(id);
  if (!track) return undefined;
  const { previous, current } = track;
  const angle = (current.angle ?? 0) + lerp(turn(current, previous), 0, blend) + track.angleOffset;
  const { x, y } = add(mix(previous, current, blend), track.offset);
  return { x, y, angle };
}

/** Figures about a kind keep what the player steers apart from the rest. */
export const kindLabel = (kind: string, { owner = NOBODY }: Pose, own: OwnSeats): string =>
  owner !== NOBODY && isOwn(own, owner) ? `own ${kind}` : kind;
