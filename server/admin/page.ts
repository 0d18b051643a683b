// The admin's page: plain forms, and no script.
import { createHash } from 'node:crypto';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import type { Member } from '../rooms/members.ts';
import { healthProblemOf, openRooms, type RoomRegistry } from '../rooms/registry.ts';
import type { Room } from '../rooms/room.ts';
import { costliestFirst } from '../rooms/usage.ts';
import type { Ban } from '../store/bans.ts';
import type { MapListing } from '../store/maps.ts';
import { labelOf } from '../store/secrets.ts';
import { button, byId, dayOf, type Html, type HtmlContent, html, orNone, row } from './html.ts';
import type { ListSections } from './lists.ts';

const STYLE = html`
  body { max-width: 60rem; margin: auto; padding: 1rem; background: #1b2048; color: #fdf3dc; font: 1rem/1.5 system-ui, sans-serif }
  a { color: #ffd166 }
  section { margin-block: .75rem; padding: .75rem 1rem; border-radius: .75rem; background: #2a3166 }
  .row { display: flex; flex-wrap: wrap; gap: .25rem .75rem; align-items: center; padding-block: .25rem; overflow-wrap: anywhere }
  .row > span { flex: 1 1 12rem }
  small { color: #c3c8ee }
  button, input { padding: .25rem .9rem; border: 0; border-radius: .5rem; font: inherit }
  button { background: #ffd166; color: #1b2048; font-weight: 600; cursor: pointer }
  [role=alert] { background: #8c2f39 }
  [role=status] { background: #24604a }
`;

const STYLE_HASH = createHash('sha256').update(STYLE.markup).digest('base64');
export const PAGE_POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; form-action 'self'; frame-ancestors 'none'`;

function personRow(room: Room, member: Member): Html {
  const who = { room: labelOf(room), member: member.id };
  return row(
    member.name,
    [
      member === room.host ? 'host' : '',
      member.seat === NOBODY ? 'watching' : '',
      member.connection?.address ?? 'away',
    ],
    button('Kick', { action: 'kick', ...who }),
    member.connection ? button('Ban', { action: 'ban', ...who }) : '',
  );
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function costDetails({ usage, creatorAddress }: Room): string[] {
  return [
    `needs ${percent(usage.demand)} of the ticking thread`,
    usage.ownThreadShare > 0 ? `${percent(usage.ownThreadShare)} of its own` : '',
    usage.speed < 1 ? `slowed to ${percent(usage.speed)}` : '',
    creatorAddress && `opened by ${creatorAddress}`,
  ];
}

function roomSection(room: Room): Html {
  const { code, config, state, isPublic, members } = room;
  const people = members.filter(({ bot }) => !bot);
  const heading = row(
    html`<a href="./#${code}"><b>${config.mode.title}: ${config.map.name}</b></a>`,
    [
      state.phase,
      isPublic ? 'public' : 'private',
      `bots: ${members.length - people.length}`,
      ...costDetails(room),
      `in the log: ${labelOf(room)}`,
    ],
    button('Close', { action: 'close', room: labelOf(room) }),
  );
  return html`<section>${heading}${people.map((member) => personRow(room, member))}</section>`;
}

function banRow({ address, name, at }: Ban): Html {
  return row(address, [name, dayOf(at)], button('Lift', { action: 'lift', address }));
}

function mapRow({ id, name, mode, author, size, at }: MapListing): Html {
  return row(
    html`<a href="api/maps/${id}">${name}</a>`,
    [mode, author, `${Math.ceil(size / 1024)} KiB`, dayOf(at), id],
    button('Remove', { action: 'remove', map: id }),
  );
}

/** Each node's page has its own rooms. */
function nodesSection({ cluster }: RoomRegistry): HtmlContent {
  const rows = cluster
    ?.nodes()
    .map(({ url, load, isSelf }) =>
      row(html`<a href="${url}admin">${url}</a>`, [
        `${Math.round(load * 100)}% busy`,
        isSelf ? 'shown here' : '',
      ]),
    );
  return rows ? html`<h2>Nodes</h2><section>${rows}</section>` : '';
}

/** What came of the admin's last action. */
export interface Feedback {
  readonly confirmation?: string;
  readonly refusal?: string;
}

/** There are no `sections` while the database is away. */
export function adminPage(
  registry: RoomRegistry,
  maps: readonly MapListing[],
  sections: ListSections | undefined,
  { confirmation, refusal }: Feedback,
): string {
  const rooms = costliestFirst(openRooms(registry));
  const alerts = [refusal, healthProblemOf(registry)].map((text) =>
    text ? html`<section role="alert">${text}</section>` : '',
  );
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tumbledown admin</title>
<style>${STYLE}</style>
<main>
  <h1>Tumbledown admin</h1>
  <p>Reports: ${sections?.reportCount ?? 'unknown'}. Rooms: ${rooms.length} of ${registry.services.limits.maxRooms}. Connected: ${registry.connections.size}. <a href="admin">Refresh</a></p>
  ${confirmation ? html`<section role="status">${confirmation}</section>` : ''}
  ${alerts}
  ${sections?.reports ?? ''}
  ${nodesSection(registry)}
  <h2>Rooms, costliest first</h2>
  ${orNone(rooms.map(roomSection))}
  <h2>Bans</h2>
  <section>${orNone([...registry.bans.values()].map(banRow))}</section>
  ${sections?.lists ?? ''}
  <h2>Newest maps</h2>
  <section>${orNone(maps.map(mapRow))}</section>
  ${byId("An older map's id", 'map', 'remove', 'Remove')}
</main>
</html>`.markup;
}
