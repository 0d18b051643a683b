// What has changed among a room's people. The server sends whole lists, so the page compares them.
import type { MemberInfo, RoomInfo } from '../../shared/engine/net/protocol.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';

const MAX_NAMES = 2;

/** The words that follow one name, and several. */
const PREDICATES = {
  joined: ['joined', 'joined'],
  left: ['left', 'left'],
  away: ['is away', 'are away'],
  host: ['is now the host', 'is now the host'],
} as const;

export interface Notice {
  readonly kind: keyof typeof PREDICATES;
  readonly member: number;
  readonly name: string;
}

type People = Pick<RoomInfo, 'members' | 'host'>;

export function noticesBetween(before: People, after: People): Notice[] {
  const earlier = new Map(before.members.map((member) => [member.id, member]));
  const remaining = new Set(after.members.map(({ id }) => id));
  const pick = (
    kind: Notice['kind'],
    { members }: People,
    holds: (member: MemberInfo) => boolean,
  ): Notice[] =>
    members.filter((each) => !each.bot && holds(each)).map(({ id, name }) => ({ kind, member: id, name }));
  return [
    ...pick('joined', after, ({ id }) => !earlier.has(id)),
    ...pick('left', before, ({ id }) => !remaining.has(id)),
    ...pick(
      'away',
      after,
      ({ id, seat, away }) => away && seat !== NOBODY && earlier.get(id)?.away === false,
    ),
    ...pick('host', after, ({ id }) => id === after.host && id !== before.host),
  ];
}

/** Such as "Ada", "Ada and Bo" or "Ada, Bo and 28 others". */
export function listNames(names: readonly string[], named = MAX_NAMES): string {
  const rest = names.length - named;
  const parts = rest > 1 ? [...names.slice(0, named), `${rest} others`] : names;
  return new Intl.ListFormat('en-GB').format(parts);
}

/** There is one line of each kind, however many people came or went. */
export function noticeLines(notices: readonly Notice[]): string[] {
  return Object.entries(PREDICATES).flatMap(([kind, [one, several]]) => {
    const all = [...new Set(notices.filter((notice) => notice.kind === kind).map(({ name }) => name))];
    const names = kind === 'host' ? all.slice(-1) : all;
    return names.length > 0 ? [`${listNames(names)} ${names.length === 1 ? one : several}`] : [];
  });
}
