// The particles and the sound of each event.

import { add, vec } from '../../../shared/engine/math/vec2.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import { Tile } from '../../../shared/physics/grid/tiles.ts';
import type { Sound } from '../../audio/sound.ts';
import { shake } from '../../render/camera.ts';
import {
  addEffect,
  type BurstStyle,
  burst,
  easeOut,
  flash,
  flashScreen,
  ring,
  UPWARD,
} from '../../render/effects.ts';
import { type Frame, isOnScreen } from '../../render/frame.ts';
import { showCauseTo } from '../../render/markers.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import { HEART_COLOUR } from '../../render/physics/falling.ts';
import { playSound } from '../../render/spatial-audio.ts';
import { drawSprite } from '../../render/sprite.ts';
import type { Viewport } from '../../render/viewport.ts';
import { CAUSES, markCause } from './causes.ts';
import { SOUNDS } from './sounds.ts';
import { GRASS, SPRITES } from './sprites.ts';

/** Each heart rings a step further up a pentatonic scale. */
const SCALE = [1, 9 / 8, 5 / 4, 3 / 2, 5 / 3];
const RIVAL_VOLUME = 0.35;
const { paper, gold, ember, peach, berry } = COLOURS;
const DUST: BurstStyle = { colours: [COLOURS.stone, COLOURS.twilight], size: 0.13, shape: 'dot' };

interface EffectContext {
  readonly viewport: Viewport;
  readonly frame: Frame;
  readonly event: GameEvent;
  /** The colour of the event's seat. */
  readonly colour: string;
  readonly isOwn: boolean;
  play(sound: Sound, pitch?: number): void;
}

const EFFECTS: Record<string, (context: EffectContext) => void> = {
  dig({ viewport, event, play }) {
    const colours = [GRASS.face, GRASS.blade];
    burst(viewport, event, { colours, count: 7, reach: 0.75, size: 0.2, fall: 0.5, seconds: 0.35 });
    play(SOUNDS.dig);
  },
  collect({ viewport, event, play }) {
    addEffect(viewport, 0.4, (_, fraction) => {
      const at = add(event, vec(0, -easeOut(fraction) * 0.9));
      drawSprite(viewport, SPRITES.heart, at, { scale: 1 - fraction * 0.6, alpha: 1 - fraction ** 2 });
    });
    const colours = [HEART_COLOUR, paper];
    burst(viewport, event, { colours, count: 8, reach: 1.1, size: 0.13, shape: 'dot' });
    play(SOUNDS.collect, SCALE[(event.value + SCALE.length - 1) % SCALE.length]);
  },
  push({ viewport, event, play }) {
    burst(viewport, add(event, vec(0, 0.45)), { ...DUST, count: 4, reach: 0.4, fall: -0.2 });
    play(SOUNDS.push);
  },
  tunnel: ({ play }) => play(SOUNDS.tunnel),
  land({ viewport, event, play }) {
    const at = add(event, vec(0, 0.48));
    burst(viewport, at, { ...DUST, count: 5, reach: 0.7, angle: UPWARD, spread: 3.6, seconds: 0.3 });
    if (event.value === Tile.Rock) shake(viewport, 1.5);
    play(event.value === Tile.Heart ? SOUNDS.tink : SOUNDS.thud);
  },
  explode({ viewport, event, play }) {
    flash(viewport, event, 2.6, gold);
    ring(viewport, event, 1.9, peach);
    burst(viewport, event, { colours: [gold, ember], count: 14, reach: 2.4, fall: 1 });
    shake(viewport, 7);
    play(SOUNDS.explode);
  },
  unlock({ viewport, event, play }) {
    ring(viewport, event, 4, gold, 0.8);
    play(SOUNDS.unlock);
  },
  enter({ viewport, event, colour, isOwn, play }) {
    ring(viewport, event, isOwn ? 2 : 1, colour, 0.5);
    play(SOUNDS.enter);
  },
  sprout({ viewport, event, play }) {
    const colours = event.value === Tile.Grass ? DUST.colours : [GRASS.blade];
    burst(viewport, event, { colours, count: 5, reach: 0.7, size: 0.14 });
    play(SOUNDS.sprout);
  },
  exit({ viewport, event, colour, play }) {
    const colours = [gold, HEART_COLOUR, paper, colour];
    burst(viewport, event, { colours, count: 40, reach: 4, fall: 2, seconds: 1.1 });
    play(SOUNDS.exit);
  },
  knockout({ viewport, frame, event, colour, isOwn, play }) {
    flash(viewport, event, 2);
    burst(viewport, event, { colours: [colour, paper], count: 18, reach: 2, fall: 1.2, seconds: 0.8 });
    const cause = CAUSES[event.value];
    if (cause) markCause(viewport, event);
    if (cause && isOwn) showCauseTo(viewport, frame, event.seat, cause);
    if (isOwn) flashScreen(viewport, berry);
    shake(viewport, isOwn ? 10 : 4);
    play(SOUNDS.knockout);
  },
};

export function showEvent(viewport: Viewport, frame: Frame, event: GameEvent): void {
  const isOwn = isOnScreen(frame, event.seat);
  const volume = isOwn || event.seat < 0 ? 1 : RIVAL_VOLUME;
  const play = (sound: Sound, pitch?: number): void =>
    playSound(viewport, sound, { at: event, volume, pitch });
  EFFECTS[event.name]?.({ viewport, frame, event, colour: seatIdentity(event.seat).colour, isOwn, play });
}
