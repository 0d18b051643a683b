// Modes with nothing in them but a score, for tests that are about people and not about a game.
import { randomInt } from '../../shared/engine/math/random.ts';
import { emptyWorld, outcomeByScore } from '../../shared/engine/mode/match.ts';
import { MOON, membersOf, SUN, smallerTeam } from '../../shared/engine/mode/teams.ts';
import { all, defineKind, field, find, SEAT, spawn } from '../../shared/engine/world/entities.ts';
import { defineEvent, emit } from '../../shared/engine/world/events.ts';
import { Button, NO_INPUT } from '../../shared/engine/world/input.ts';
import { defineLaw, defineRules } from '../../shared/engine/world/rules.ts';
import { seconds } from '../../shared/engine/world/units.ts';

const SIDE = defineKind('side', { points: field.shown() });
/** Its id is a seat, and it has the tick at which that seat was last joined. */
export const STAY = defineKind('stay', { since: field.shown() });
const TAPPED = defineEvent('tapped', 'shown');
const FIELD = { name: 'Field', author: '', width: 8, height: 8, rows: [], things: [], settings: {} };

/** The input that scores so many points. */
export const tapFor = (points) => ({ ...NO_INPUT, buttons: Button.Primary, aimX: points });

function teamOutcome(world) {
  const [sun, moon] = all(world, SIDE).map(({ points }) => points);
  if (sun === moon) return { winners: [], isDraw: true, title: 'A draw' };
  return { winners: membersOf(world, sun > moon ? SUN : MOON).map(({ id }) => id) };
}

/**
 * A tap scores as many points as it aims at, and a bot scores a point a second. With `luck`, each seat also has a
 * chance of one in so many to score in every tick.
 */
export function createTinyMode(name, { max, hasTeams = false, ticks = seconds(20), luck = 0 }) {
  const scoring = defineLaw('score', 'shown', [SIDE, STAY, TAPPED], (world, random) => {
    for (const seat of all(world, SEAT)) {
      const hasTapped = seat.pressed & Button.Primary;
      const points = hasTapped ? seat.aimX : Number(luck > 0 && randomInt(random, luck) === 0);
      if (hasTapped) emit(world, TAPPED, { x: 0, y: 0 }, { subject: seat.id, seat: seat.id });
      seat.score += points;
      if (hasTeams) find(world, SIDE, seat.team).points += points;
    }
  });
  const join = (world, seat) => {
    spawn(world, STAY, { id: seat.id, since: world.tick });
    if (hasTeams) seat.team ||= smallerTeam(world);
  };
  const rules = defineRules({ name, version: 1, laws: [scoring], join, leave() {} });
  return {
    rules,
    title: name,
    blurb: '',
    seats: { min: 2, max },
    maps: [{ id: 'field', name: FIELD.name, make: () => ({ ...FIELD, mode: name }) }],
    build(setup, map) {
      const world = emptyWorld(rules, setup, map);
      for (const id of hasTeams ? [SUN, MOON] : []) spawn(world, SIDE, { id });
      return world;
    },
    outcome: (world) => (world.tick < ticks ? null : (hasTeams ? teamOutcome : outcomeByScore)(world)),
    bots: { quickCount: 1, create: () => (world) => (world.tick % seconds(1) === 30 ? tapFor(1) : NO_INPUT) },
    cup: [{}],
    eventCounts: { taps: { event: TAPPED, unit: 'tap' } },
    ...(hasTeams && { teamScores: (world) => all(world, SIDE).map(({ points }) => points) }),
  };
}

export const DUEL = createTinyMode('duel', { max: 2 });
export const BRAWL = createTinyMode('brawl', { max: 8 });
export const DOUBLES = createTinyMode('doubles', { max: 4, hasTeams: true });
export const LEAGUE = createTinyMode('league', { max: 8, hasTeams: true });
export const TINY_MODES = [DUEL, BRAWL, DOUBLES, LEAGUE];
