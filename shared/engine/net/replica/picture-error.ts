// How far things are drawn from where the server then puts them. It reads a replica and changes nothing in it.
import { distance, type Vec2 } from '../../math/vec2.ts';
import { all } from '../../world/entities.ts';
import { MAX_PREDICTED_TICKS } from '../protocol.ts';
import { drawnPose, kindLabel } from './poses.ts';
import type { Replica } from './replica.ts';

const BINS_PER_TILE = 256;

/** The errors of one kind of entity, in a form that can be added up. */
export interface ErrorHistogram {
  count: number;
  totalTiles: number;
  /** How many errors there were of each size, by 256ths of a tile, rounded up. */
  readonly bins: Record<number, number>;
}

/** The keys are those of `Replica.corrections`. */
export type PictureErrors = Record<string, ErrorHistogram>;

/** By kind, then by id. */
type Picture = Map<string, Map<number, Vec2 & { readonly life?: number }>>;

/** The first picture of each tick that the server has yet to confirm. */
export type DrawnTicks = Map<number, Picture>;

function histogramOf(errors: PictureErrors, label: string): ErrorHistogram {
  errors[label] ??= { count: 0, totalTiles: 0, bins: {} };
  return errors[label];
}

function copyPicture({ poses }: Replica, blend: number): Picture {
  const picture: Picture = new Map();
  for (const [kind, tracks] of poses) {
    const places = new Map();
    for (const [id, { current }] of tracks) {
      const { x, y } = drawnPose(poses, kind, id, blend) ?? current;
      places.set(id, { x, y, life: current.life });
    }
    picture.set(kind, places);
  }
  return picture;
}

/** Something that was born or teleported on one side only has no distance, and is left out. */
function compare(errors: PictureErrors, picture: Picture, { rules, reader: { world }, own }: Replica): void {
  for (const kind of rules?.kinds ?? []) {
    if (!kind.pose) continue;
    for (const entity of all(world, kind)) {
      const pose = kind.pose(entity, world);
      const drawn = picture.get(kind.name)?.get(entity.id);
      if (!drawn || drawn.life !== pose.life) continue;
      const tiles = distance(drawn, pose);
      const histogram = histogramOf(errors, kindLabel(kind.name, pose, own));
      const bin = Math.ceil(tiles * BINS_PER_TILE);
      histogram.count++;
      histogram.totalTiles += tiles;
      histogram.bins[bin] = (histogram.bins[bin] ?? 0) + 1;
    }
  }
}

/** Call it after each frame. It notes what was drawn, with any correction that is still fading, and checks it later. */
export function measurePicture(errors: PictureErrors, drawnTicks: DrawnTicks, replica: Replica): void {
  // A frame lies between two ticks, and counts for the nearer one.
  const blend = Math.round(replica.blend);
  const drawnTick = replica.prediction.world.tick - 1 + blend;
  const confirmedTick = replica.reader.world.tick;
  if (replica.isOver) return;
  if (drawnTick > confirmedTick && !drawnTicks.has(drawnTick))
    drawnTicks.set(drawnTick, copyPicture(replica, blend));
  const picture = drawnTicks.get(confirmedTick);
  if (picture) compare(errors, picture, replica);
  for (const tick of drawnTicks.keys())
    if (tick <= confirmedTick || tick > confirmedTick + MAX_PREDICTED_TICKS) drawnTicks.delete(tick);
}

export function addPictureErrors(sum: PictureErrors, more: PictureErrors): void {
  for (const [label, { count, totalTiles, bins }] of Object.entries(more)) {
    const histogram = histogramOf(sum, label);
    histogram.count += count;
    histogram.totalTiles += totalTiles;
    for (const [bin, times] of Object.entries(bins))
      histogram.bins[+bin] = (histogram.bins[+bin] ?? 0) + times;
  }
}

export type PictureErrorTiles = Record<string, { readonly mean: number; readonly p95: number }>;

function p95Of({ count, bins }: ErrorHistogram): number {
  let seen = 0;
  // An object lists its integer keys in ascending order.
  for (const [bin, times] of Object.entries(bins)) {
    seen += times;
    if (seen >= 0.95 * count) return +bin / BINS_PER_TILE;
  }
  return 0;
}

export function summarisePictureErrors(errors: PictureErrors): PictureErrorTiles {
  const labels = Object.keys(errors).sort();
  return Object.fromEntries(
    labels.map((label) => [
      label,
      { mean: errors[label].totalTiles / errors[label].count, p95: p95Of(errors[label]) },
    ]),
  );
}
