import type { Vec2 } from '../../shared/math/vec2.ts';
import { type Sound, Wave } from '../audio/sound.ts';
import { shake } from './kit/camera.ts';
import { burst, flash, ring } from './kit/effects.ts';
import { COLOURS } from './kit/palette.ts';
import type { Viewport } from './kit/stage.ts';
import type { TerrainTheme } from './terrain.ts';

export const FIRE_COLOURS = [COLOURS.gold, COLOURS.ember, COLOURS.paper];

export const BOOM: Sound = {
  volume: 1,
  frequency: 70,
  sustain: 0.08,
  release: 0.55,
  shape: Wave.Noise,
  bitCrush: 0.4,
  filter: -900,
};

export function showExplosion(viewport: Viewport, at: Vec2, radius: number, theme: TerrainTheme): void {
  burst(viewport, at, {
    colours: ['rgba(74, 68, 137, 0.6)'],
    count: 9,
    reach: 2.5,
    size: 1.3,
    seconds: 1.1,
    fall: -2,
    shape: 'dot',
  });
  burst(viewport, at, {
    colours: FIRE_COLOURS,
    count: 14,
    reach: 2.6,
    size: 1.1,
    seconds: 0.4,
    shape: 'dot',
  });
  burst(viewport, at, {
    colours: [theme.turf, ...theme.soils],
    count: 24,
    reach: 7,
    size: 0.35,
    seconds: 0.9,
    fall: 5,
  });
  flash(viewport, at, 7, COLOURS.gold);
  ring(viewport, at, radius, COLOURS.paper);
  shake(viewport, 10);
}
