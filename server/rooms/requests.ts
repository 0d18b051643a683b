// What a member can ask of a room. A request that cannot be granted is answered, and closes nothing.
import { type ChatLine, type ClientRequest, MAX_CHAT_LENGTH } from '../../shared/engine/net/protocol.ts';
import { healDesync } from '../matches/broadcast.ts';
import { cleanText } from '../text/text.ts';
import { broadcast, type Connection, type Membership } from './connection.ts';
import { answerError, queueHostRequest } from './host-requests.ts';
import { rename } from './members.ts';
import { removeMember } from './presence.ts';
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

function handlePong({ services, ping }: Connection, id: number): void {
  if (ping.isAnswered || id !== ping.id) return;
  ping.isAnswered = true;
  ping.roundTripMs = Math.max(1, Math.round(services.nowMs() - ping.sentAtMs));
}

/** Returns false for a request that only the host may make. */
function changeMember({ room, member }: Membership, request: ClientRequest): boolean {
  if (request.type === 'rename') rename(room, member, request.name);
  else if (request.type === 'sit') sit(room, member, request.seat);
  else if (request.type === 'spectate') spectate(room, member, request.once);
  else if (request.type === 'leave') removeMember(room, member, 'left');
  else if (request.type === 'team' && (request.member ?? member.id) === member.id)
    chooseTeam(room, member, request.team);
  else return false;
  return true;
}

export function handleRequest(membership: Membership, connection: Connection, request: ClientRequest): void {
  const { room, member } = membership;
  try {
    if (request.type === 'pong') handlePong(connection, request.id);
    else if (request.type === 'desync') healDesync(room.state.match, connection);
    else if (request.type === 'chat') chat(membership, request.text);
    else if (request.type === 'follow') member.followed = request.seat;
    else if (changeMember(membership, request)) settleSeats(room);
    else queueHostRequest(membership, connection, request);
  } catch (error) {
    answerError(room, connection, error);
  }
}
