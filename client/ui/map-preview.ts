// Shows a map that is not being played through its mode's own view, so that it looks as it will in a match.
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { add, equals, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import type { PreviewWorld } from '../../shared/engine/mode/editor.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { followPoses, type Poses } from '../../shared/engine/net/replica/poses.ts';
import { setCell } from '../../shared/engine/world/layer.ts';
import { clearJournal, copyTables, type World } from '../../shared/engine/world/world.ts';
import { setCamera } from '../render/camera.ts';
import { worldFrame } from '../render/frame.ts';
import { COLOURS, drawEmblem, teamIdentity } from '../render/palette.ts';
import type { Scene, View } from '../render/view.ts';
import { setScreenTransform, type Viewport } from '../render/viewport.ts';
import { previewWorldOf } from './drafts.ts';

/** The view draws this tick, by which all that bounces or fades in at the start has come to rest. */
const SETTLED_TICKS = 120;

/** Where the camera looks, in the map's tiles, and how many CSS pixels a tile takes. */
export interface PreviewCamera {
  readonly centre: Vec2;
  readonly scale: number;
}

export interface PreviewSpec {
  readonly mode: Mode;
  readonly map: GameMap;
  /** Views choose a map's look by its id. */
  readonly id: string;
}

export interface MapPreview extends PreviewWorld {
  readonly mode: Mode;
  readonly scene: Scene;
  readonly poses: Poses;
  map: GameMap;
}

export function createPreview(viewport: Viewport, view: View, { mode, map, id }: PreviewSpec): MapPreview {
  return { ...previewWorldOf(mode, map, id), mode, map, scene: view.createScene(viewport), poses: new Map() };
}

function copyChanges(from: World, to: World): void {
  for (const [name, layer] of Object.entries(to.layers)) {
    const { cells } = from.layers[name];
    if (layer.spec.visibility === 'private') continue;
    for (let index = 0; index < cells.length; index++)
      if (layer.cells[index] !== cells[index]) setCell(layer, index, cells[index]);
  }
  copyTables(from, to);
}

/** Changes the world as a match would, so that the view repaints only what differs. Returns false if it cannot. */
export function updatePreview(preview: MapPreview, map: GameMap): boolean {
  const { mode, world, map: old } = preview;
  if (map === old) return true;
  if ((['mode', 'width', 'height', 'picture'] as const).some((key) => map[key] !== old[key])) return false;
  const next = previewWorldOf(mode, map, world.setup.map);
  if (next.world.height !== world.height || !equals(next.origin, preview.origin)) return false;
  copyChanges(next.world, world);
  preview.poses.clear();
  preview.map = map;
  return true;
}

/** Afterward the viewport draws in the map's tiles. */
export function drawPreview(viewport: Viewport, preview: MapPreview, { centre, scale }: PreviewCamera): void {
  const { mode, world, origin, scene, poses, map } = preview;
  setScreenTransform(viewport);
  viewport.ctx.fillStyle = COLOURS.ink;
  viewport.ctx.fillRect(0, 0, viewport.width, viewport.height);
  if (poses.size === 0) followPoses(poses, mode.rules.kinds, world);
  viewport.cameraOverride = { centre: add(centre, origin), zoom: 1, scale };
  setCamera(viewport, centre, scale);
  viewport.ctx.save();
  scene.draw({ ...worldFrame(world, poses, map), tick: world.tick + SETTLED_TICKS, phase: 'lobby' });
  viewport.ctx.restore();
  viewport.effects = [];
  clearJournal(world);
  viewport.cameraOverride = { centre: null, zoom: 1 };
  setCamera(viewport, centre, scale);
}

const POLE = 'M-.5 .5V-1.25';
const CLOTH = 'M-.5-1.25H.85L.55-.72L.85-.2H-.5Z';
/** A flag stays large enough to find, however far the camera is. */
const MIN_FLAG_PIXELS_PER_TILE = 14;

function drawFlag(viewport: Viewport, { x, y }: Vec2, team: number): void {
  const { ctx, camera } = viewport;
  const [identity, size] = [teamIdentity(team), Math.max(1, MIN_FLAG_PIXELS_PER_TILE / camera.scale)];
  ctx.save();
  ctx.transform(size, 0, 0, size, x + 0.4 * size, y);
  ctx.fillStyle = identity.colour;
  Object.assign(ctx, { strokeStyle: COLOURS.paper, lineWidth: 0.13, lineCap: 'round' });
  ctx.fill(new Path2D(CLOTH));
  ctx.stroke(new Path2D(POLE));
  drawEmblem(viewport, identity, vec(0.05, -0.72), 0.7, team === 0 ? COLOURS.berry : COLOURS.paper);
  ctx.restore();
}

/** Marks the things that a view does not draw, such as a start. */
export function drawFlags(viewport: Viewport, { editor }: Mode, map: GameMap): void {
  for (const thing of map.things) {
    const team = editor?.things?.[thing.kind]?.flag;
    if (team !== undefined) drawFlag(viewport, thing, team);
  }
}
