// What only the host can ask. These may wait for a map or a world, so they run one after another.
import { type ClientRequest, type Configure, isCupOver } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { resolveConfig } from '../matches/config.ts';
import { type Connection, type Membership, sendMessage } from './connection.ts';
import { configureNextMatch, requestedCup, unfinishedCup } from './cup.ts';
import { checkPublicRoom } from './limits.ts';
import { beginMatch, returnToLobby } from './match-lifecycle.ts';
import { chooseHost, isPresent, isRunning, type Member } from './members.ts';
import { banMember, removeMember } from './presence.ts';
import { closeForFault, type Room } from './room.ts';
import { runsPersistentWorld } from './saved-worlds.ts';
import { addBot, playerCount, reseat, settleSeats } from './seats.ts';
import { chooseTeam, shuffleTeams } from './teams.ts';

const MAX_PENDING_HOST_REQUESTS = 24;
/** This is time enough to read a result and the standings. */
const CUP_PAUSE_MS = 15_000;

async function prepareCup(room: Room): Promise<void> {
  room.cup &&= unfinishedCup(room.cup);
  if (room.cup) await configureNextMatch(room, room.cup);
}

async function goToLobby(room: Room): Promise<void> {
  returnToLobby(room);
  await prepareCup(room);
}

/** In the middle of a match, it starts the same one again. */
async function start(room: Room, replaces = false): Promise<void> {
  // The second half of a double click must not replace the world that the first has just resumed.
  if (!replaces && room.state.phase === 'countdown' && runsPersistentWorld(room)) return;
  if (!isRunning(room)) await prepareCup(room);
  await beginMatch(room, replaces);
}

/** A new cup, or another mode to play next, goes to the lobby. Other changes interrupt nothing. */
async function configureCup(room: Room, request: Configure): Promise<void> {
  if (request.map !== undefined || request.options !== undefined)
    throw new BadInput('The cup picks the maps and options. End it to choose your own.');
  const before = room.cup;
  room.cup = requestedCup(room, request);
  const isLobbyOutdated = room.state.phase === 'lobby' && room.cup.next !== before?.next;
  if (!before || request.mode !== undefined || isLobbyOutdated) await goToLobby(room);
}

/** Choosing something else to play ends the match in progress. */
async function configure(room: Room, request: Configure): Promise<void> {
  checkPublicRoom(room.services.limits, request);
  if (request.playlist === false) room.cup = null;
  if (request.playlist || request.cup || room.cup) await configureCup(room, request);
  else if (request.mode !== undefined || request.map !== undefined || request.options !== undefined) {
    // A host who picks a mode may be waiting for a friend, so its default style gets a second seat.
    const players = Math.max(playerCount(room), request.map === undefined ? 2 : 1);
    const config = await resolveConfig(room.services, request, players, room.config);
    if (isRunning(room)) returnToLobby(room);
    room.config = config;
    reseat(room);
  }
  room.isPublic = request.public ?? room.isPublic;
  room.isLocked = request.locked ?? room.isLocked;
  room.rotation = request.rotation ?? room.rotation;
}

/** Someone who has only just gone can still be banned. */
function kick(room: Room, id: number, ban = false): void {
  const member = [...room.members, ...room.absent].find((each) => each.id === id);
  if (member === room.host) throw new BadInput('The host cannot be removed. Leave the room instead.');
  if (member && ban && !member.bot) banMember(room, member);
  else if (member) removeMember(room, member, 'kicked');
}

export function requireInRoom(member: Member | undefined): Member {
  if (member) return member;
  throw new BadInput('That player is no longer in the room.');
}

const requireMember = (room: Room, id: number | undefined): Member =>
  requireInRoom(room.members.find((each) => each.id === id));

function handOver(room: Room, member: Member): void {
  if (!isPresent(member)) throw new BadInput('The host must be a person who is here.');
  if (member.local > 0) throw new BadInput(`${member.name} shares a screen. Make its first player the host.`);
  chooseHost(room, member);
}

async function runHostRequest(room: Room, request: ClientRequest): Promise<void> {
  if (request.type === 'configure') await configure(room, request);
  if (request.type === 'addBot') addBot(room, request.strength);
  if (request.type === 'kick') kick(room, request.member, request.ban);
  if (request.type === 'host') handOver(room, requireMember(room, request.member));
  if (request.type === 'team') chooseTeam(room, requireMember(room, request.member), request.team);
  if (request.type === 'shuffle') shuffleTeams(room);
  if (request.type === 'start') await start(room, request.replace);
  if (request.type === 'lobby') await goToLobby(room);
}

export function answerError(room: Room, connection: Connection | null | undefined, error: unknown): void {
  if (!(error instanceof BadInput)) closeForFault(room, error);
  else if (connection) sendMessage(connection, { type: 'refused', message: error.message });
}

function queueTask(room: Room, connection: Connection | null | undefined, task: () => Promise<void>): void {
  room.pendingHostRequests++;
  room.hostRequests = room.hostRequests
    .then(async () => {
      if (!room.isClosed) await task();
      if (!room.isClosed) settleSeats(room);
    })
    .catch((error: unknown) => answerError(room, connection, error))
    .finally(() => room.pendingHostRequests--);
}

export function queueHostRequest(
  { room, member }: Membership,
  connection: Connection,
  request: ClientRequest,
): void {
  if (member !== room.host) throw new BadInput('Only the host can do that.');
  if (room.pendingHostRequests >= MAX_PENDING_HOST_REQUESTS)
    throw new BadInput('The room is still busy with your earlier requests.');
  queueTask(room, connection, () => runHostRequest(room, request));
}

/** Starts the cup's next match after a pause, while anyone is there. A start that fails is tried again after another. */
export function advanceCup(room: Room, nowMs: number): void {
  const { cup, state, startsAtMs } = room;
  const isDue =
    cup !== null && state.phase === 'results' && !cup.held && !isCupOver(cup) && room.members.some(isPresent);
  if (isDue !== (startsAtMs !== null))
    Object.assign(room, { startsAtMs: isDue ? nowMs + CUP_PAUSE_MS : null, isDirty: true });
  else if (startsAtMs !== null && nowMs >= startsAtMs && room.pendingHostRequests === 0) {
    queueTask(room, room.host?.connection, () =>
      start(room).finally(() => Object.assign(room, { startsAtMs: null })),
    );
  }
}
