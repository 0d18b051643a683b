// Shows a map that is not being played through its mode's own view, so that it looks as it will in a match.
import type { GameMap } from '../../shared/maps/map.ts';
import { add, equals, type Vec2 } from '../../shared/math/vec2.ts';
import type { Sketch } from '../../shared/modes/drafting.ts';
import type { EditableMode } from '../../shared/modes/mode.ts';
import { followPoses, type Poses } from '../../shared/net/replica/poses.ts';
import { NOBODY } from '../../shared/world/events.ts';
import { NO_INPUT } from '../../shared/world/input.ts';
import { setCell } from '../../shared/world/layer.ts';
import { clearJournal, copyTables, type World } from '../../shared/world/world.ts';
import type { Frame } from '../render/frame.ts';
import { aimCamera } from '../render/kit/camera.ts';
import { COLOURS } from '../render/kit/palette.ts';
import { inScreen, type Stage } from '../render/kit/stage.ts';
import type { Scene, View } from '../render/view.ts';
import { sketchOf } from './model/drafts.ts';

/** The moment that is pictured, by when all that bounces or fades in at the start has come to rest. */
const SETTLED_TICKS = 120;

/** Where the camera looks, in the map's tiles, and how many CSS pixels a tile takes. */
export interface Shot {
  readonly centre: Vec2;
  readonly scale: number;
}

export interface Likeness extends Sketch {
  readonly mode: EditableMode;
  readonly scene: Scene;
  readonly poses: Poses;
  map: GameMap;
}

export function createLikeness(
  stage: Stage,
  view: View,
  mode: EditableMode,
  map: GameMap,
  id: string,
): Likeness {
  return { ...sketchOf(mode, map, id), mode, map, scene: view.createScene(stage), poses: new Map() };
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

/** Brings it up to date as a match would, so that the view repaints only what differs. False if it cannot be. */
export function updateLikeness(likeness: Likeness, map: GameMap): boolean {
  const { mode, world, map: old } = likeness;
  if (map === old) return true;
  if (
    map.mode !== old.mode ||
    map.width !== old.width ||
    map.height !== old.height ||
    map.picture !== old.picture
  )
    return false;
  const sketch = sketchOf(mode, map, world.setup.map);
  if (sketch.world.height !== world.height || !equals(sketch.origin, likeness.origin)) return false;
  copyChanges(sketch.world, world);
  likeness.poses.clear();
  likeness.map = map;
  return true;
}

function frameOf({ world, poses, map }: Likeness): Frame {
  return {
    match: world,
    world,
    confirmed: world,
    tick: world.tick + SETTLED_TICKS,
    poses,
    blend: 1,
    events: [],
    changed: Object.fromEntries(Object.entries(world.layers).map(([name, { journal }]) => [name, journal])),
    seat: NOBODY,
    input: NO_INPUT,
    map,
    members: [],
    phase: 'lobby',
    countdownTicks: 0,
  };
}

/** It leaves the stage drawing in the map's tiles. */
export function drawLikeness(stage: Stage, likeness: Likeness, { centre, scale }: Shot): void {
  const { mode, world, origin, scene, poses } = likeness;
  inScreen(stage);
  stage.ctx.fillStyle = COLOURS.ink;
  stage.ctx.fillRect(0, 0, stage.width, stage.height);
  if (poses.size === 0) followPoses(poses, mode.rules.kinds, world);
  stage.steering = { centre: add(centre, origin), zoom: 1, scale };
  aimCamera(stage, centre, scale);
  stage.ctx.save();
  scene.draw(frameOf(likeness));
  stage.ctx.restore();
  stage.effects = [];
  clearJournal(world);
  stage.steering = { centre: null, zoom: 1 };
  aimCamera(stage, centre, scale);
}
