import { type CourseId, isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { COLOURS } from '../kit/palette.ts';
import { MEADOW, type TerrainTheme } from '../terrain.ts';

export interface CourseTheme extends TerrainTheme {
  /** The specks of light in the air, which are what shows a ball's speed. */
  readonly motes: string;
  readonly isUnderground?: boolean;
}

const THEMES: Readonly<Record<CourseId, CourseTheme>> = {
  meadow: { ...MEADOW, motes: COLOURS.gold },
  grotto: {
    turf: '#63c9b5',
    soils: ['#6f6fa8', '#575591', '#45427a'],
    petals: ['#b8fff0', '#d9b3ff'],
    motes: '#9dffe6',
    isUnderground: true,
  },
  bay: {
    turf: '#f3d795',
    soils: ['#d9946a', '#b9705c', '#8c5258'],
    petals: [COLOURS.berry, COLOURS.paper],
    motes: COLOURS.paper,
  },
  falls: {
    turf: '#f4f1ff',
    soils: ['#9fa8d6', '#7a80b8', '#585c96'],
    petals: [COLOURS.water],
    motes: '#ffffff',
  },
  beanstalk: {
    turf: '#b6e26e',
    soils: ['#6fb857', '#56a052', '#43894e'],
    petals: [COLOURS.berry, COLOURS.paper],
    motes: '#d8ff9e',
  },
  moons: {
    turf: '#fff3dc',
    soils: ['#f3dcae', '#e2c297', '#cba888'],
    petals: [COLOURS.rose],
    motes: COLOURS.peach,
  },
};

export function themeOf(map: string): CourseTheme {
  return THEMES[isBuiltIn(map) ? map : 'meadow'];
}
