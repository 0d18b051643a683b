// A paper lantern, drawn as a shaded solid that turns in three dimensions.
import { fromFixed } from '../../../shared/engine/math/fixed.ts';
import { clamp, lerp, TAU } from '../../../shared/engine/math/scalar.ts';
import { addScaled, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import {
  add3,
  cross3,
  dot3,
  normalize3,
  rotationMatrix,
  scale3,
  sub3,
  transform,
  type Vec3,
  vec3,
} from '../../../shared/engine/math/vec3.ts';
import { anchorOf } from '../../../shared/physics/bodies/bungee.ts';
import {
  LANTERN_HALF_HEIGHT_TILES,
  LANTERN_KNOT,
  LANTERN_RADIUS_TILES,
  type Lantern,
  lanternMotion,
} from '../../../shared/physics/bodies/lantern.ts';
import { type Canvas2D, fillPolygon, stroke } from '../shapes.ts';
import { drawCord } from './ropes.ts';

type Rgb = readonly [number, number, number];

interface Facet {
  readonly corners: readonly Vec3[];
  readonly normal: Vec3;
  readonly colour: Rgb;
  readonly glows: boolean;
}

const SIDES = 8;
/** The convex outline from top to bottom, as fractions of the radius and the half height. */
const PROFILE = [
  [0, -1],
  [0.42, -1],
  [0.62, -0.84],
  [1.02, -0.34],
  [1.02, 0.34],
  [0.62, 0.84],
  [0.42, 1],
  [0, 1],
];
const PAPERS: readonly Rgb[] = [
  [255, 196, 92],
  [246, 122, 70],
];
const WOOD: Rgb = [128, 70, 56];
const TOWARD_MOON = normalize3(vec3(-0.55, -0.65, -0.5));
/** A lantern this far behind the plane of play is drawn half as large. */
const EYE_TILES = 11;
const HALO_TILES = 2.4;

function corner(band: number, side: number): Vec3 {
  const [radius, height] = PROFILE[band];
  const angle = (side / SIDES) * TAU;
  const out = radius * LANTERN_RADIUS_TILES;
  return vec3(out * Math.cos(angle), height * LANTERN_HALF_HEIGHT_TILES, out * Math.sin(angle));
}

const FACETS: readonly Facet[] = PROFILE.slice(1).flatMap((_, band) =>
  Array.from({ length: SIDES }, (_side, side) => {
    const next = side + 1;
    const corners = [corner(band, side), corner(band, next), corner(band + 1, next), corner(band + 1, side)];
    const glows = band > 1 && band < PROFILE.length - 3;
    const normal = normalize3(cross3(sub3(corners[3], corners[1]), sub3(corners[2], corners[0])));
    return { corners, normal, colour: glows ? PAPERS[side % 2] : WOOD, glows };
  }),
);

/** Moonlight from the upper left, and on paper also the candle, brightest where one looks straight in. */
function shade({ colour, glows }: Facet, normal: Vec3, depth: number): string {
  const moon = Math.max(0, dot3(normal, TOWARD_MOON));
  const light = (glows ? lerp(0.5, 0.92, -normal.z) : 0.5) + (glows ? 0.25 : 0.7) * moon;
  const haze = clamp(1 - depth / (2 * EYE_TILES), 0.6, 1.1);
  return `rgb(${colour.map((channel) => Math.round(channel * light * haze)).join(' ')})`;
}

/** The same paper with no candle behind it. */
function snuffed(facet: Facet): Facet {
  const [red, green, blue] = facet.colour;
  return { ...facet, colour: [red * 0.7, green * 0.8, blue + 90], glows: false };
}

function drawHalo(ctx: Canvas2D, { x, y }: Vec2, radius: number): void {
  const halo = ctx.createRadialGradient(x, y, 0, x, y, radius);
  halo.addColorStop(0, 'rgba(255, 190, 100, 0.45)');
  halo.addColorStop(1, 'rgba(255, 190, 100, 0)');
  ctx.fillStyle = halo;
  ctx.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** Draws a lantern with its cord and glow. `centre` is its pose. */
export function drawLantern(ctx: Canvas2D, lantern: Lantern, centre: Vec2, isLit: boolean): void {
  const { position, orientation } = lanternMotion(lantern);
  const rotation = rotationMatrix(orientation);
  // Only its size shows the depth. Its place stays true, since that is where an arrow hits it.
  const size = EYE_TILES / Math.max(EYE_TILES / 1.6, EYE_TILES + position.z);
  const project = (local: Vec3): Vec2 => addScaled(centre, transform(rotation, local), size);
  const knotDepth = add3(position, scale3(rotation[1], LANTERN_KNOT.y)).z;
  const seenRest = Math.sqrt(Math.max(0, fromFixed(lantern.rest) ** 2 - knotDepth ** 2));

  if (isLit) drawHalo(ctx, centre, HALO_TILES * size);
  drawCord(ctx, anchorOf(lantern), project(LANTERN_KNOT), seenRest, { widthTiles: 0.09 });
  ctx.save();

  ctx.lineJoin = 'round';
  for (const facet of FACETS) {
    const normal = transform(rotation, facet.normal);
    if (normal.z >= 0) continue;
    const colour = shade(isLit || !facet.glows ? facet : snuffed(facet), normal, position.z);
    fillPolygon(ctx, colour, facet.corners.map(project));
    // The stroke closes the hairline gaps between facets.
    ctx.closePath();
    stroke(ctx, colour, 0.03);
  }
  ctx.restore();
}
