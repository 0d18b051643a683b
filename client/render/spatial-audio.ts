import { clamp } from '../../shared/engine/math/scalar.ts';
import type { Vec2 } from '../../shared/engine/math/vec2.ts';
import { playUiSound, type Sound } from '../audio/sound.ts';
import { toScreen } from './camera.ts';
import type { PaneGroup, Viewport } from './viewport.ts';

const MAX_PAN = 0.6;

interface SoundOptions {
  /** A place in the world. The sound comes from that side, and fades out within half a screen beyond the edge. */
  readonly at?: Vec2;
  readonly volume?: number;
  readonly pitch?: number;
}

export function playSound(viewport: Viewport, sound: Sound, options: SoundOptions = {}): void {
  if (viewport.isSilent) return;
  const { at, volume = 1, pitch } = options;
  const place = at && toScreen(viewport, at);
  const [x, y] = place ? [(2 * place.x) / viewport.width - 1, (2 * place.y) / viewport.height - 1] : [0, 0];
  const nearness = clamp(2 - Math.max(Math.abs(x), Math.abs(y)), 0, 1);
  const mix = { volume: volume * nearness, pitch, pan: clamp(x, -1, 1) * MAX_PAN };
  const waiting = viewport.pane?.group.sounds;
  if (!waiting) playUiSound(sound, mix);
  else if (mix.volume > (waiting.get(sound)?.volume ?? 0)) waiting.set(sound, mix);
}

/** Plays each sound that the panes have asked for once, as loud as the nearest of them hears it. */
export function playMixedSounds({ sounds }: PaneGroup): void {
  for (const [sound, mix] of sounds) playUiSound(sound, mix);
  sounds.clear();
}
