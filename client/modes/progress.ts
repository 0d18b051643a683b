// The modes that have something to show in the profile, by name. Only the profile's page downloads them.
import type { ModeProgress } from '../render/progress.ts';

const FILES = import.meta.glob<ModeProgress>('./*/profile.tsx', { eager: true, import: 'PROGRESS' });

export const MODE_PROGRESS: ReadonlyMap<string, ModeProgress> = new Map(
  Object.entries(FILES).map(([path, progress]) => [path.split('/')[1], progress]),
);
