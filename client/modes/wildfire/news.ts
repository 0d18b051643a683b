// The line that tells the player the goal, and then what has just happened and why it matters.
import { all, find, only, SEAT } from '../../../shared/engine/world/entities.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import { CALLED, isFreeToHelp } from '../../../shared/modes/wildfire/calls.ts';
import { FAINTED, FaintCause } from '../../../shared/modes/wildfire/firefighters.ts';
import {
  HOUSE_LOST,
  isSandbox,
  nearestVillage,
  SEASON,
  VILLAGE,
} from '../../../shared/modes/wildfire/state.ts';
import {
  countHouses,
  decidingHouses,
  homeOf,
  housesForStars,
  villageName,
} from '../../../shared/modes/wildfire/villages.ts';
import { type Frame, nameOf } from '../../render/frame.ts';

/** Another village's losses are news once it can spare no more than this many houses. */
const FEW_TO_SPARE = 1;
const MAX_NAMED_HELPERS = 2;

/** Returns the player's goal in the current storm. */
export function briefingOf({ confirmed, seat }: Frame): string | undefined {
  if (only(confirmed, SEASON).endsAt === 0) return undefined;
  const home = homeOf(confirmed, seat);
  const count = countHouses(confirmed, home);
  const goal = decidingHouses(confirmed).village
    ? `Keep ${housesForStars(count, 1)} of its ${count.built} houses`
    : 'The crew must keep half of all houses';
  return `Guard ${villageName(confirmed, home.id)}! ${goal} until it rains`;
}

function houseNews({ confirmed, seat }: Frame, villageId: number): string | undefined {
  const count = countHouses(confirmed, find(confirmed, VILLAGE, villageId));
  const spare = count.standing - housesForStars(count, 1);
  const isHome = homeOf(confirmed, seat).id === villageId;
  if (!decidingHouses(confirmed).village) return isHome ? 'A house in your village burnt down' : undefined;
  if (spare < 0 || (!isHome && spare > FEW_TO_SPARE)) return undefined;
  const place = isHome ? 'Your village' : villageName(confirmed, villageId);
  return `${place} lost a house, and can spare ${spare || 'no'} more`;
}

function callNews(frame: Frame, call: GameEvent): string {
  const { confirmed, seat } = frame;
  if (call.seat !== seat)
    return `${nameOf(frame, call.seat)} calls from ${villageName(confirmed, nearestVillage(confirmed, call).id)}`;
  const others = all(confirmed, SEAT).filter(({ id }) => id !== seat);
  const free = others.filter(({ id }) => isFreeToHelp(confirmed, id));
  if (others.length === 0) return 'There is nobody to call';
  if (free.length === 0) return 'The others have fires of their own for now';
  if (free.length > MAX_NAMED_HELPERS) return `${free.length} of the crew are free to come`;
  return `Free to come: ${free.map(({ id }) => nameOf(frame, id)).join(' and ')}`;
}

export function newsOf(frame: Frame, event: GameEvent): string | undefined {
  if (!find(frame.confirmed, SEAT, frame.seat)) return undefined;
  if (event.name === CALLED.name) return callNews(frame, event);
  if (event.name === HOUSE_LOST.name && !isSandbox(frame.confirmed)) return houseNews(frame, event.value);
  if (event.name !== FAINTED.name || event.seat !== frame.seat) return undefined;
  return event.value === FaintCause.Lightning
    ? 'Lightning struck you. Keep out of its ring'
    : 'You stood in the flames for too long';
}
