import type { Palette } from '../../maps/map.ts';
import { Shape } from '../../physics/shapes.ts';
import { MOON, SUN } from '../teams.ts';

export const START_TEAMS: Readonly<Record<string, number>> = { 'sun-start': SUN, 'moon-start': MOON };

export const OBSTACLE_SHAPES: Readonly<Record<string, Shape>> = {
  boulder: Shape.Boulder,
  log: Shape.Log,
  star: Shape.Star,
  horseshoe: Shape.Horseshoe,
  hoop: Shape.Hoop,
  cloud: Shape.Cloud,
};

export const PALETTE: Palette = {
  legend: [],
  things: [
    { kind: 'sun-start', label: 'Sun start', max: 4 },
    { kind: 'moon-start', label: 'Moon start', max: 4 },
    { kind: 'lantern', label: 'Lantern', max: 8 },
    ...Object.keys(OBSTACLE_SHAPES).map((kind) => ({
      kind,
      label: kind[0].toUpperCase() + kind.slice(1),
      max: 4,
    })),
  ],
  terrain: true,
};
