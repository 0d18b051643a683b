/** All that a page knows of the built-in courses, easiest first. `goldSeconds` is a good run by the strongest bot. */
export const COURSE_LIST = [
  { id: 'willows', name: 'Willow Walk', goldSeconds: 10 },
  { id: 'meadow', name: 'Firefly Meadow', goldSeconds: 13 },
  { id: 'grotto', name: 'Glowworm Grotto', goldSeconds: 15 },
  { id: 'bay', name: 'Windmill Bay', goldSeconds: 14 },
  { id: 'falls', name: 'Tumbledown Falls', goldSeconds: 13 },
  { id: 'beanstalk', name: 'Beanstalk', goldSeconds: 21 },
  { id: 'moons', name: 'Two Moons', goldSeconds: 16 },
] as const;

export type CourseId = (typeof COURSE_LIST)[number]['id'];

export const isBuiltIn = (map: string): map is CourseId => COURSE_LIST.some(({ id }) => id === map);
