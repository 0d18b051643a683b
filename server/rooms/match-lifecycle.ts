// A match as its room sees it: how it is started or resumed, moves through the phases, and is unloaded.

import type { Outcome } from '../../shared/engine/mode/mode.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { sendKeyframes } from '../matches/broadcast.ts';
import { setupOf } from '../matches/config.ts';
import { createMatch, type Match, saveMatch, tickMatch } from '../matches/match.ts';
import { discardRecording, hasGap, recoverWorld } from '../matches/recording.ts';
import { finishMatch } from '../matches/result.ts';
import type { PreparedWorld } from '../matches/saves.ts';
import { OverLimit } from '../store/errors.ts';
import { levelOf } from '../store/matches.ts';
import { labelOf } from '../store/secrets.ts';
import { sendBytes } from './connection.ts';
import { fillToMinimum, seated, seatsOf } from './members.ts';
import { afterMatch } from './playlist.ts';
import { queueRecord, unfinishedMatch } from './record.ts';
import type { Room, RoomState } from './room.ts';

const COUNTDOWN_TICKS = seconds(3);
/** A lone player has nobody to wait for. */
const SOLO_COUNTDOWN_TICKS = seconds(1);
export const MAX_LOADED_WORLDS = 4;

const levelOfRoom = (room: Room): string => levelOf(setupOf(room.config, 0));

function setState(room: Room, state: RoomState): void {
  room.state = state;
  room.isDirty = true;
}

/** An unfinished match is given up, unless its world is persistent: that is saved, for when the room returns to it. */
export function unloadMatch(room: Room): void {
  const match = unfinishedMatch(room);
  room.services.loadedWorlds.delete(room);
  if (!match) return;
  if (match.policy.isPersistent) void saveMatch(match);
  else discardRecording(match);
  queueRecord(room);
}

export function returnToLobby(room: Room): void {
  unloadMatch(room);
  setState(room, { phase: 'lobby' });
  for (const { connection } of room.members) if (connection) connection.stream = null;
}

function startCountdown(room: Room, prepared: PreparedWorld): void {
  const previous = unfinishedMatch(room);
  if (previous) discardRecording(previous);
  const isSolo = room.members.length <= 1 && !prepared.progress;
  const clock = prepared.world.tick - (isSolo ? SOLO_COUNTDOWN_TICKS : COUNTDOWN_TICKS);
  const { mode } = room.config;
  const match = createMatch({ owner: room, send: sendBytes, mode, epoch: ++room.epoch, clock }, prepared);
  if (match.policy.isPersistent) room.savedWorlds[levelOfRoom(room)] = match.recording.id;
  if (!match.policy.isRationed) room.services.loadedWorlds.delete(room);
  room.seed = undefined;
  setState(room, { phase: 'countdown', match, awaitsPeople: false });
  queueRecord(room);
}

/** A rationed world holds its place among the loaded ones while `load` runs, and afterwards if that succeeds. */
async function loadMatch(room: Room, load: () => Promise<PreparedWorld | undefined>): Promise<boolean> {
  const { loadedWorlds } = room.services;
  const needsPlace = room.config.policy.isRationed && !loadedWorlds.has(room);
  if (needsPlace && loadedWorlds.size >= MAX_LOADED_WORLDS)
    throw new OverLimit(
      `This server already runs ${MAX_LOADED_WORLDS} worlds of this size. Try again later.`,
    );
  if (needsPlace) loadedWorlds.add(room);
  let prepared: PreparedWorld | undefined;
  try {
    prepared = await load();
  } finally {
    if (needsPlace && (!prepared || room.isClosed)) loadedWorlds.delete(room);
  }
  if (!prepared || room.isClosed) return false;
  startCountdown(room, prepared);
  return true;
}

/** Resolves to false if the store no longer has that recording. Throws BadInput if it is damaged. */
export function resumeMatch(room: Room, id: string): Promise<boolean> {
  return loadMatch(room, () => recoverWorld(room.services, room.config.policy, id));
}

/** Resumes a persistent world that the room has left. Starting one while it runs, or after its end, makes a new one. */
export async function beginMatch(room: Room): Promise<void> {
  const { config, services } = room;
  const { min } = seatsOf(room);
  fillToMinimum(room);
  if (seated(room).length < min)
    throw new BadInput(`${config.mode.title} needs at least ${min} players, and has no bots to fill in.`);
  const saved = room.savedWorlds[levelOfRoom(room)];
  if (saved && saved !== room.state.match?.recording.id && (await resumeMatch(room, saved))) return;
  const seats = seated(room)
    .map(({ seat }) => seat)
    .sort((a, b) => a - b);
  const setup = setupOf(config, room.seed ?? services.randomWord());
  const worker = services.workers[config.policy.worker];
  await loadMatch(room, () => worker.call((jobs) => jobs.prepare(setup, config.map.upload, seats)));
}

function showResults(room: Room, match: Match, outcome: Outcome): void {
  const { log, writeQueue } = room.services;
  const { result, replayId } = finishMatch(match, outcome, room.config.map);
  const state: RoomState = { phase: 'results', match, result, replayId };
  setState(room, state);
  room.playlist &&= afterMatch(room, room.playlist, result);
  queueRecord(room);
  // Players are shown the replay's id only once it is stored, so that a crash cannot break the link.
  writeQueue.onStored.push(() => {
    if (room.isClosed || room.state !== state || !replayId || hasGap(match, match.recording)) return;
    setState(room, { ...state, result: { ...result, replay: replayId } });
  });
  const { setup, tick } = match.world;
  log.info({ room: labelOf(room), mode: setup.mode, map: setup.map, ticks: tick }, 'A match ended');
}

/** Call it once a tick. */
export function advanceMatch(room: Room): void {
  const { state } = room;
  const { phase, match } = state;
  if (!match || (phase === 'countdown' && state.awaitsPeople)) return;
  // The world stands still behind the results, but newcomers should see it.
  if (phase === 'results') sendKeyframes(match);
  else {
    if (phase === 'countdown' && match.clock >= match.world.tick) setState(room, { phase: 'play', match });
    const outcome = tickMatch(match);
    if (outcome) showResults(room, match, outcome);
  }
}
