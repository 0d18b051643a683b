// The gallery's search, order and pages, for its own screen and for the lobby.
import './gallery.css';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { MAX_TEXT_LENGTH } from '../../../shared/engine/maps/map.ts';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { GALLERY_PAGE_SIZE, type GalleryMap, type GalleryOrder } from '../../../shared/engine/net/gallery.ts';
import { fetchGallery, type GalleryQuery } from '../../net/gallery.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/layout.tsx';
import { MapCard, type MapCardProps } from './card.tsx';

const TYPING_PAUSE_MS = 250;
const ORDERS: Record<GalleryOrder, string> = { newest: 'Newest', plays: 'Most played', likes: 'Most liked' };

interface FiltersProps {
  readonly modes: readonly ModeInfo[];
  readonly query: GalleryQuery;
  onQuery(query: GalleryQuery): void;
}

function Filters({ modes, query, onQuery }: FiltersProps): JSX.Element {
  const change = (changed: GalleryQuery): void => onQuery({ ...query, ...changed, page: 1 });
  return (
    <div class="filters">
      <input
        type="search"
        aria-label="Search by name"
        placeholder="Search by name"
        maxLength={MAX_TEXT_LENGTH}
        value={query.search ?? ''}
        onInput={({ currentTarget }) => change({ search: currentTarget.value })}
      />
      <select
        aria-label="Mode of the maps"
        value={query.mode ?? ''}
        onChange={({ currentTarget }) => change({ mode: currentTarget.value })}
      >
        <option value="">All modes</option>
        {modes.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <fieldset class="choices" aria-label="Order">
        {Object.entries(ORDERS).map(([sort, label]) => (
          <TextButton
            key={sort}
            class="small"
            label={label}
            aria-pressed={sort === (query.sort ?? 'newest')}
            onClick={() => change({ sort: sort as GalleryOrder })}
          />
        ))}
      </fieldset>
      <TextButton
        class="small"
        label="Mine"
        aria-pressed={!!query.mine}
        onClick={() => change({ mine: !query.mine })}
      />
    </div>
  );
}

/** The last answer stays until the next has come. Each new `query` object is fetched. */
function useMaps(query: GalleryQuery): { maps?: GalleryMap[]; error?: string } {
  const [answer, setAnswer] = useState<ReturnType<typeof useMaps>>({});
  const lastSearch = useRef(query.search);
  useEffect(() => {
    let isLatest = true;
    const ask = (): unknown =>
      fetchGallery(query).then(
        (maps) => isLatest && setAnswer({ maps }),
        ({ message }: Error) => isLatest && setAnswer({ error: message }),
      );
    const timer = setTimeout(ask, query.search === lastSearch.current ? 0 : TYPING_PAUSE_MS);
    lastSearch.current = query.search;
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [query]);
  return answer;
}

function emptyText({ search, mine, mode, page = 1 }: GalleryQuery): string {
  if (page > 1) return 'There are no more maps.';
  if (search) return 'No map has that name.';
  const none = mine ? 'You have no map in the gallery' : 'The gallery has no map';
  return `${none}${mode ? ' for this mode' : ''}. Make one in the map editor, and publish it.`;
}

type BrowserProps = FiltersProps & Pick<MapCardProps, 'verb' | 'onChoose' | 'onMore'>;

export function GalleryBrowser({ modes, query, onQuery, ...actions }: BrowserProps): JSX.Element {
  const { maps, error } = useMaps(query);
  const root = useRef<HTMLDivElement>(null);
  const { page = 1 } = query;
  const hasMore = maps?.length === GALLERY_PAGE_SIZE;
  const turnTo = (next: number): void => {
    onQuery({ ...query, page: next });
    root.current?.scrollIntoView();
  };
  const titleOf = (mode: string): string => modes.find(({ name }) => name === mode)?.title ?? mode;
  return (
    <div ref={root} class="gallery">
      <Filters {...{ modes, query, onQuery }} />
      <Failure text={error} />
      {error && <TextButton label="Try again" onClick={() => onQuery({ ...query })} />}
      {maps?.length === 0 && <p role="status">{emptyText(query)}</p>}
      <ul aria-label="Listed maps">
        {maps?.map((map) => (
          <MapCard key={map.id} map={map} modeTitle={titleOf(map.mode)} {...actions} />
        ))}
      </ul>
      {query.mine && (
        <p class="note">If a map that you listed is missing, the server’s host may have taken it off.</p>
      )}
      {(page > 1 || hasMore) && (
        <nav aria-label="Pages">
          <TextButton label="Previous" disabled={page === 1} onClick={() => turnTo(page - 1)} />
          Page {page}
          <TextButton label="Next" disabled={!hasMore} onClick={() => turnTo(page + 1)} />
        </nav>
      )}
    </div>
  );
}
