// What a member can ask of a room. A request that cannot be granted is answered, and closes nothing.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { type ChatLine, type ClientRequest, MAX_CHAT_LENGTH } from '../../shared/engine/net/protocol.ts';
import { passDesync } from '../matches/running.ts';
import { cleanText } from '../text/text.ts';
import { setBigScreen } from './big-screen.ts';
import { broadcast, type Connection, type Membership, memberOn } from './connection.ts';
import { answerError, queueHostRequest, requireInRoom } from './host-requests.ts';
import { rename } from './members.ts';
import { joinLocal, removeMember } from './presence.ts';
import { settleSeats, sit, spectate } from './seats.ts';
import { chooseTeam } from './teams.ts';

const CHAT_HISTORY_LINES = 30;

function chat({ room, member }: Membership, typed: string): void {
  const line: ChatLine = {
    type: 'chat',
    member: member.id,
    name: member.name,
    text: cleanText(typed, MAX_CHAT_LENGTH),
  };
  if (!line.text) return;
  room.chat = [...room.chat, line].slice(-CHAT_HISTORY_LINES);
  broadcast(room, line);
}

/** Beyond this round trip, a client predicts further than the inputs of bots are known. */
const SLOW_PING_MS = 200;
const WEAK_AFTER_PINGS = 3;

function judgeLink({ link, ping, membership }: Connection): void {
  link.slowPings = clamp(link.slowPings + (ping.roundTripMs > SLOW_PING_MS ? 1 : -1), 0, WEAK_AFTER_PINGS);
  if (link.slowPings !== (link.isWeak ? 0 : WEAK_AFTER_PINGS)) return;
  link.isWeak = !link.isWeak;
  if (membership) membership.room.isDirty = true;
}

function handlePong(connection: Connection, id: number): void {
  const { services, ping } = connection;
  if (ping.isAnswered || id !== ping.id) return;
  ping.isAnswered = true;
  ping.roundTripMs = Math.max(1, Math.round(services.nowMs() - ping.sentAtMs));
  judgeLink(connection);
}

/** Returns false for a request that only the host may make. */
function changeMember({ room, member }: Membership, request: ClientRequest): boolean {
  if (request.type === 'rename') rename(room, member, request.name);
  else if (request.type === 'sit') sit(room, member, request.seat);
  else if (request.type === 'spectate') spectate(room, member, request.once);
  else if (request.type === 'away') member.isIdle = request.away;
  else if (request.type === 'bigScreen') setBigScreen(room, member, request.on);
  else if (request.type === 'leave') removeMember(room, member, 'left');
  else if (request.type === 'team' && (request.member ?? member.id) === member.id)
    chooseTeam(room, member, request.team);
  else return false;
  return true;
}

export function handleRequest({ room }: Membership, connection: Connection, request: ClientRequest): void {
  try {
    const local = request.type !== 'addLocal' && 'local' in request ? request.local : 0;
    const member = requireInRoom(memberOn(connection, local));
    const membership = { room, member };
    if (request.type === 'pong') handlePong(connection, request.id);
    else if (request.type === 'desync') passDesync(room.state.match, member);
    else if (request.type === 'addLocal') joinLocal(membership, connection, request.local, request.name);
    else if (request.type === 'chat') chat(membership, request.text);
    else if (request.type === 'follow') member.followed = request.seat;
    else if (changeMember(membership, request)) settleSeats(room);
    else queueHostRequest(membership, connection, request);
  } catch (error) {
    answerError(room, connection, error);
  }
}
