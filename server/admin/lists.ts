// The admin page's sections for reports, the gallery and the leaderboards.
import type { GalleryMap } from '../../shared/engine/net/gallery.ts';
import { formatTime } from '../../shared/engine/world/units.ts';
import type { Block } from '../store/gallery.ts';
import type { AdminEntry } from '../store/leaderboards.ts';
import type { ReportGroup } from '../store/reports.ts';
import type { Store } from '../store/store.ts';
import { button, byId, dayOf, type Html, html, orNone, row } from './html.ts';

const ROWS = 20;
const BLOCKS = 1000;

function listingRow({ id, name, mode, author, plays, likes }: GalleryMap): Html {
  return row(
    html`<a href="./#map/${id}">${name}</a>`,
    [mode, author, `plays: ${plays}`, `likes: ${likes}`, id],
    button('Unlist', { action: 'unlist-map', id }),
  );
}

function entryRow({ id, name, ticks, score, replay, mapName, board, endedAt }: AdminEntry): Html {
  return row(
    html`<a href="./#replay/${replay}">${name}</a>`,
    [
      board.mode,
      mapName,
      score === undefined ? formatTime(ticks) : `score: ${score}`,
      endedAt.slice(0, 10),
      id,
    ],
    button('Remove', { action: 'remove-entry', id }),
  );
}

const blockRow = ({ content, name, at }: Block): Html =>
  row(name, [dayOf(at)], button('Allow', { action: 'allow-map', id: content }));

async function targetRow({ gallery, leaderboards }: Store, { kind, target }: ReportGroup): Promise<Html> {
  const found = await (kind === 'map' ? gallery.find(target) : leaderboards.entry(target));
  if (!found) return row('It is no longer listed.', []);
  return 'board' in found ? entryRow(found) : listingRow(found);
}

async function reportSection(store: Store, group: ReportGroup): Promise<Html> {
  const { kind, target, count, reports } = group;
  const heading = row(
    html`<b>${reports[0].title}</b>`,
    [kind, `reports: ${count}`],
    button('Dismiss', { action: `dismiss-${kind}`, id: target }),
  );
  const reasons = reports.map(({ reason, at }) =>
    row(reason ? html`<q>${reason}</q>` : 'No reason given', [dayOf(at)]),
  );
  return html`<section>${heading}${reasons}${await targetRow(store, group)}</section>`;
}

export interface ListSections {
  readonly reportCount: number;
  readonly reports: Html;
  readonly lists: Html;
}

export async function listSections(store: Store): Promise<ListSections> {
  const [reportCount, groups, maps, blocks, entries] = await Promise.all([
    store.reports.count(),
    store.reports.mostReported(ROWS),
    store.gallery.browse({ order: 'newest' }, 0, ROWS),
    store.gallery.blocks(BLOCKS),
    store.leaderboards.newest(ROWS),
  ]);
  const reports = html`<h2>Reports</h2>
  ${orNone(await Promise.all(groups.map((group) => reportSection(store, group))))}`;
  const lists = html`<h2>Newest in the gallery</h2>
  <section>${orNone(maps.map(listingRow))}</section>
  ${byId("Another listed map's id", 'id', 'unlist-map', 'Unlist')}
  <h2>Kept out of the gallery</h2>
  <section>${orNone(blocks.map(blockRow))}</section>
  <h2>Newest on the leaderboards</h2>
  <section>${orNone(entries.map(entryRow))}</section>
  ${byId("Another entry's id", 'id', 'remove-entry', 'Remove')}`;
  return { reportCount, reports, lists };
}
