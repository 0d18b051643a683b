import { COLOURS } from '../kit/palette.ts';
import { MEADOW, type TerrainTheme } from '../terrain.ts';

export interface ArcheryTheme extends TerrainTheme {
  /** What the wind carries. */
  readonly leaves: readonly string[];
  /** There is rock above the map, and not sky. */
  readonly isUnderground?: boolean;
  /** The far walls of its tunnels and caves, as colours and SVG path data in tiles. They stop nothing. */
  readonly walls?: readonly (readonly [string, string])[];
}

const AUTUMN = [COLOURS.gold, COLOURS.ember, COLOURS.berry];

export const DEFAULT_THEME: ArcheryTheme = { ...MEADOW, leaves: [COLOURS.moss, COLOURS.gold, COLOURS.ember] };

/** Columns of rock that narrow to a waist at about this height. */
function pillars(places: readonly number[], halfWidth: number, waist: number): string {
  const side = (x: number, out: number, y: number, end: number): string =>
    `C${x} ${y} ${x} ${y} ${x + out} ${end}`;
  const pillar = (x: number): string => {
    const y = waist + (x % 5);
    return `M${x - halfWidth} 0${side(x + 0.6, -halfWidth, y, 36)}H${x + halfWidth}${side(x - 0.1, halfWidth, y, 0)}Z`;
  };
  return places.map(pillar).join('');
}

/** By built-in map. */
export const THEMES: Readonly<Record<string, ArcheryTheme>> = {
  hill: DEFAULT_THEME,
  wild: { ...MEADOW, turf: '#b9c45f', leaves: AUTUMN },
  needle: {
    turf: '#f2c777',
    soils: ['#cf7a4e', '#ab5a48', '#7e4048'],
    petals: [COLOURS.berry],
    leaves: AUTUMN,
    walls: [['#5e3346', 'M26.7 18L29 14H35L37.3 18Q35.6 21 36.2 24L37 29H27L27.8 24Q28.4 21 26.7 18Z']],
  },
  isles: {
    turf: '#7fd6b0',
    soils: ['#b9a3c4', '#9381b0', '#6c5f96'],
    petals: [COLOURS.paper, '#ffb3c7'],
    leaves: ['#ffb3c7', COLOURS.paper],
  },
  grotto: {
    turf: '#5fc4b4',
    soils: ['#7a7fb0', '#5a5c92', '#46467c'],
    petals: ['#b8fff0', '#d9b3ff'],
    leaves: ['#b8fff0', '#5fc4b4'],
    isUnderground: true,
    walls: [
      ['#14173a', 'M0 0H64V36H0Z'],
      ['#1b1f47', pillars([3, 15, 27, 40, 52, 62], 4, 17)],
      ['#222653', pillars([8.5, 21, 46.5, 57], 3.2, 13)],
      ['#2f3163', 'M24 26H40L43.5 32H20.5Z'],
    ],
  },
  toadstools: {
    turf: '#f08a6c',
    soils: ['#d1495b', '#f0dcc0', '#cfb09c'],
    petals: [COLOURS.paper],
    leaves: AUTUMN,
  },
};
