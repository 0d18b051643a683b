import { afterEach, expect, test, vi } from 'vitest';
import { forgetRoom, MAX_RECENT_ROOMS, recentRooms, rememberRoom } from '../../../client/net/tokens.ts';
import { MAX_INVITATION_LENGTH, readInvitation } from '../../../client/screens/home/invitation.ts';
import { fullestWithSeat } from '../../../client/screens/home/start.ts';

const HOME = new URL('https://example.org/game/?from=chat#');
const CODE = 'EJQXS5HE4U';

afterEach(() => vi.useRealTimers());

test.each([
  'ejqxs5he4u',
  '  EJQXS 5he4u\u00a0\u200b',
  'EJQXS-5HE4U.',
  '#ejqxs5he4u',
  'https://example.org/game/#EJQXS5HE4U.',
  'http://EXAMPLE.org/game?x=1#ejqxs5he4u',
  'example.org/game/#EJQXS5HE4U',
  'Come and play (https://example.org/game/#EJQXS5HE4U)!',
])('%j leads to the room', (text) => {
  expect(readInvitation(text, HOME)).toEqual({ code: CODE });
});

test.each(['https://example.org:8080/game/', 'https://example.org/', 'http://game.test/game/'])(
  'a link to %s names that server',
  (server) => {
    const { code, otherServer } = readInvitation(`${server}#${CODE}.`, HOME);
    expect([code, otherServer.href]).toEqual([CODE, server]);
  },
);

test.each([
  [' ', 'Type a room’s code'],
  ['EJQXS5HE4', 'has 10 characters, and this has 9'],
  ['https://example.org/game/#EJQXS5HE4UU', 'this has 11'],
  ['EJQXS5HE40', 'never has “0”'],
  ['https://example.org/game/', 'That link has no room’s code'],
  ['https://example.org/game/#replay/HYTS3FP2DSV7HT7FZD5DJ98EJQ', 'the replay page'],
  ['javascript://example.org/#EJQXS5HE4U', 'not a web address'],
  ['https://#EJQXS5HE4U', 'not a web address'],
  ['A'.repeat(MAX_INVITATION_LENGTH + 1), 'at most 1000 characters'],
])('a text that is no invitation says why (%#)', (text, cause) => {
  expect(readInvitation(text, HOME).error).toContain(cause);
});

test('a quick match takes the room with the most people that still has a seat, and never an empty one', () => {
  const [empty, few, many, full] = [0, 1, 3, 4].map((people) => ({ people, players: 4, seats: 4 }));
  expect(fullestWithSeat([empty, few, full, many])).toBe(many);
  expect(fullestWithSeat([empty, full])).toBeUndefined();
});

test('the latest rooms are remembered, once each, for 7 days or until they are forgotten', () => {
  vi.useFakeTimers();
  const codes = () => recentRooms().map(({ code }) => code);
  const passDays = (days) => vi.advanceTimersByTime(days * 24 * 3600 * 1000);
  for (const code of 'ABCDEFGH') rememberRoom({ code, mode: 'caves' });
  passDays(6.9);
  rememberRoom({ code: 'E', mode: 'swing' });
  expect([codes().join(''), codes().length]).toEqual(['EHGFDC', MAX_RECENT_ROOMS]);
  passDays(0.2);
  expect(recentRooms()).toMatchObject([{ code: 'E', mode: 'swing' }]);
  forgetRoom('e');
  expect(codes()).toEqual([]);
});
