// The daily challenge follows from the date and the modes alone, so every node has the same one and nothing is stored.
import { hashText } from '../../shared/engine/math/hash.ts';
import { createRandom, shuffled } from '../../shared/engine/math/random.ts';
import { levelKey } from '../../shared/engine/mode/level.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { completeOptions } from '../../shared/engine/mode/options.ts';
import type { Setup } from '../../shared/engine/world/world.ts';
import { dateOf } from '../store/streaks.ts';

/** `day` counts from 1970. The modes take turns, and each goes through all its challenges before it repeats one. */
export function dailySetup(modes: readonly Mode[], day: number): Setup | undefined {
  const offering = modes.filter(({ daily }) => daily?.length);
  if (offering.length === 0) return undefined;
  const mode = offering[day % offering.length];
  const { name } = mode.rules;
  const challenges = shuffled(createRandom(hashText(name)), mode.daily ?? []);
  const { map, options } = challenges[Math.floor(day / offering.length) % challenges.length];
  return { mode: name, map, options: completeOptions(mode, options), seed: hashText(dateOf(day)) >>> 0 };
}

export function isDaily(modes: readonly Mode[], day: number, setup: Setup): boolean {
  const daily = dailySetup(modes, day);
  return daily?.seed === setup.seed && levelKey(daily) === levelKey(setup);
}
