// The modes whose lesson this browser has finished or skipped.
import * as v from 'valibot';
import { defineStored } from './stored.ts';

const seen = defineStored({ name: 'lessons', version: 1, schema: v.array(v.string()), fallback: [] });

export const seenLessons = seen.get;
export const hasSeenLesson = (mode: string): boolean => seen.get().includes(mode);

export function markLessonSeen(mode: string): void {
  if (!hasSeenLesson(mode)) seen.set([...seen.get(), mode]);
}
