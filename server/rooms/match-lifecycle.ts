// A match as its room sees it: how it is started or resumed, moves through the phases, and is unloaded.

import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import type { Setup } from '../../shared/engine/world/world.ts';
import { setupOf } from '../matches/config.ts';
import { isDaily } from '../matches/daily.ts';
import type { MatchTerms, StoredSeats } from '../matches/match.ts';
import { createContest } from '../matches/ranking.ts';
import { discardRecording, hasGap, queueWrite } from '../matches/recording.ts';
import { type Ending, finishMatch, hasLeaver } from '../matches/result.ts';
import {
  abandonMatch,
  advance,
  changeSeats,
  type HostHooks,
  matchSpeed,
  type PreparedMatch,
  prepareMatch,
  type RunningMatch,
  releaseMatch,
  saveMatch,
  showWorld,
  storedWorld,
} from '../matches/running.ts';
import type { WorldSource } from '../matches/saves.ts';
import { labelOf } from '../store/secrets.ts';
import { today } from '../store/streaks.ts';
import { whenStored } from '../store/write-queue.ts';
import { broadcast, type Connection, disconnect, sendBytes } from './connection.ts';
import { addResult, knownStandings } from './cup.ts';
import { admitWorld } from './loaded-worlds.ts';
import { isRunning, people, seated, seatsOf } from './members.ts';
import { unfinishedMatch } from './record.ts';
import type { Room, RoomState } from './room.ts';
import { checkWorldSpace, isPaused, levelOfRoom } from './saved-worlds.ts';
import { addFillers, rotateSeats, settleSeats, unseatAway } from './seats.ts';
import { queueRecord } from './storage.ts';
import { hasTeams } from './teams.ts';

const COUNTDOWN_TICKS = seconds(3);
/** A lone player has nobody to wait for. */
const SOLO_COUNTDOWN_TICKS = seconds(1);
const WORLD_IS_GONE = 'The server no longer has the world that was saved here, so this is a new one.';

function setState(room: Room, state: RoomState): void {
  room.state = state;
  room.isDirty = true;
}

/**
 * An unfinished match is stopped, unless its world is persistent: that is saved, for when the room returns to it.
 * A world that has failed in mid-step is neither stored as a result nor allowed to replace its last good save.
 */
export function unloadMatch(room: Room, hasFailed = false): void {
  const match = unfinishedMatch(room);
  room.services.loadedWorlds.delete(room);
  if (match && !match.policy.isPersistent) (hasFailed ? discardRecording : abandonMatch)(match);
  else if (match && !hasFailed) void saveMatch(match);
  releaseMatch(room.state.match);
  if (match) queueRecord(room);
}

export function returnToLobby(room: Room): void {
  unloadMatch(room);
  setState(room, { phase: 'lobby' });
  for (const { connection } of room.members) if (connection) connection.stream = null;
}

function hooksOf(room: Room): HostHooks {
  return {
    send: sendBytes,
    malformed: (connection: Connection, cause) => disconnect(connection, 'malformed', cause),
    seated: () => queueRecord(room),
    ended: (match, ending) => showResults(room, match, ending),
  };
}

const dayOf = ({ services }: Room, setup: Setup): number | undefined =>
  isDaily(services.modes, today(), setup) ? today() : undefined;

/** A room gives up its seed with the first later match that is not the daily challenge. */
function takeSeed(room: Room): number {
  const { config, epoch, seed, services } = room;
  if (seed !== undefined && (epoch === 0 || dayOf(room, setupOf(config, seed)) !== undefined)) return seed;
  room.seed = undefined;
  return services.randomWord();
}

function takeTerms(room: Room, setup: Setup, isResumed: boolean, stored?: StoredSeats): MatchTerms {
  const { name, author } = room.config.map;
  const countdownTicks = room.members.length <= 1 && !isResumed ? SOLO_COUNTDOWN_TICKS : COUNTDOWN_TICKS;
  const contest = createContest(room.config, {
    isResumed,
    isSeeded: room.seed !== undefined,
    day: dayOf(room, setup),
  });
  return { map: { name, author }, epoch: ++room.epoch, contest, countdownTicks, stored };
}

function startCountdown(room: Room, prepared: PreparedMatch, isResumed: boolean): void {
  const previous = unfinishedMatch(room);
  const replaced = isResumed ? undefined : room.savedWorlds[levelOfRoom(room)];
  if (previous) abandonMatch(previous);
  else if (replaced) queueWrite(room, { type: 'discard', match: replaced });
  releaseMatch(room.state.match);
  const match = prepared.begin();
  if (match.policy.isPersistent) room.savedWorlds[levelOfRoom(room)] = match.recording.id;
  if (!match.policy.isRationed) room.services.loadedWorlds.delete(room);
  setState(room, { phase: 'countdown', match, awaitsPeople: false });
  // Those who sat down while the world was being made join it with its first tick.
  changeSeats(match);
  settleSeats(room);
  queueRecord(room);
}

/** A rationed world holds its place among the loaded ones while it loads, and afterwards if that succeeds. */
async function loadMatch(
  room: Room,
  findSource: () => Promise<WorldSource | undefined> | WorldSource,
  isResumed: boolean,
  stored?: StoredSeats,
): Promise<boolean> {
  const { loadedWorlds } = room.services;
  const needsPlace = room.config.policy.isRationed && !loadedWorlds.has(room);
  if (needsPlace) admitWorld(room);
  const isRestart = isRunning(room);
  let prepared: PreparedMatch | undefined;
  try {
    const source = await findSource();
    const terms = (setup: Setup): MatchTerms => takeTerms(room, setup, isResumed, stored);
    prepared = source && (await prepareMatch(room, room.config, hooksOf(room), source, terms));
  } finally {
    if (needsPlace && (!prepared || room.isClosed)) loadedWorlds.delete(room);
  }
  // If the match that was to start again has ended meanwhile, its result stands.
  if (!prepared || room.isClosed || (isRestart && !isRunning(room))) {
    prepared?.cancel();
    return false;
  }
  startCountdown(room, prepared, isResumed);
  return true;
}

/** Resolves to false if the store no longer has that recording. Throws BadInput if it is damaged. */
export function resumeMatch(room: Room, id: string, stored?: StoredSeats): Promise<boolean> {
  return loadMatch(room, () => storedWorld(room, room.config, id), true, stored);
}

/** Resumes a persistent world that the room has left, unless it `replaces` that. One that is running is replaced. */
export async function beginMatch(room: Room, replaces = false): Promise<void> {
  const { config } = room;
  const { min } = seatsOf(room);
  unseatAway(room);
  addFillers(room);
  if (seated(room).length < min)
    throw new BadInput(`${config.mode.title} needs at least ${min} players, and has no bots to fill in.`);
  if (hasTeams(room) && !config.mode.bots && new Set(seated(room).map(({ team }) => team)).size < 2)
    throw new BadInput(`${config.mode.title} needs a player on each team, and has no bots to fill in.`);
  const saved = room.savedWorlds[levelOfRoom(room)];
  const resumes = !!saved && !replaces && saved !== room.state.match?.recording.id;
  if (resumes && (await resumeMatch(room, saved))) return;
  if (resumes) broadcast(room, { type: 'refused', message: WORLD_IS_GONE });
  if (config.policy.isPersistent && (!saved || resumes)) await checkWorldSpace(room);
  const players = seated(room).sort((a, b) => a.seat - b.seat);
  const [seats, teams] = [players.map(({ seat }) => seat), players.map(({ team }) => team)];
  const setup = setupOf(config, takeSeed(room));
  await loadMatch(room, () => ({ setup, upload: config.map.upload, seats, teams }), false);
}

function showResults(room: Room, match: RunningMatch, { result, replayId, isComplete }: Ending): void {
  const { log, writeQueue } = room.services;
  const state: RoomState = { phase: 'results', match, result, replayId };
  setState(room, state);
  delete room.savedWorlds[levelOfRoom(room)];
  if (isComplete && room.cup)
    room.cup = addResult(
      { ...room.cup, standings: knownStandings(room, room.cup) },
      result,
      match.participants,
    );
  rotateSeats(room, result);
  queueRecord(room);
  // Players are shown the replay's id only once it is stored, so that a crash cannot break the link.
  whenStored(writeQueue, room, () => {
    if (room.isClosed || room.state !== state || !replayId || hasGap(match)) return;
    setState(room, { ...state, result: { ...result, replay: replayId } });
  });
  const { setup, tick } = match.world;
  log.info({ room: labelOf(room), mode: setup.mode, map: setup.map, ticks: tick }, 'A match ended');
}

/** Bots do not play on for nobody once the last person has left. */
export function stopIfDeserted(room: Room): void {
  const { state } = room;
  if (
    state.phase === 'play' &&
    !state.match.link &&
    !state.match.policy.isPersistent &&
    people(room).length === 0 &&
    hasLeaver(state.match)
  )
    showResults(room, state.match, finishMatch(state.match, null));
}

/** Call it once a tick. */
export function advanceMatch(room: Room): void {
  const { state } = room;
  const { phase, match } = state;
  if (!match || (phase === 'countdown' && state.awaitsPeople) || isPaused(room)) return;
  // The world stands still behind the results, but newcomers should see it.
  if (phase === 'results') showWorld(match);
  else {
    if (phase === 'countdown' && match.clock >= match.world.tick) setState(room, { phase: 'play', match });
    const speed = matchSpeed(match);
    const ending = advance(match);
    if (ending) showResults(room, match, ending);
    else if (matchSpeed(match) !== speed) room.isDirty = true;
  }
}
