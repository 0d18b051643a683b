// A mode's maps as thumbnails: those made or played here, and then the built-in ones. The lobby shows it too.
import './gallery.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { readMap } from '../../shared/engine/maps/format.ts';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { isEditable, type Mode } from '../../shared/engine/mode/mode.ts';
import { builtInMap } from '../../shared/engine/mode/options.ts';
import { loadMode } from '../modes/index.ts';
import { knownMaps } from '../net/uploads.ts';
import { asDraft } from './drafts.ts';
import { Thumbnail, type ThumbnailSpec } from './thumbnail.tsx';

export interface GalleryProps {
  readonly mode: string;
  readonly builtIn: readonly { readonly id: string; readonly name: string }[];
  readonly chosen?: string;
  onChoose(id: string): void;
}

/** A built-in map or a published one. Throws an error whose message is fit to show. */
export async function fetchMap(mode: Mode, id: string, seed: number): Promise<GameMap> {
  const builtIn = builtInMap(mode, id);
  if (builtIn) return builtIn.make(seed);
  const response = await fetch(`api/maps/${encodeURIComponent(id)}`).catch(() => undefined);
  if (response?.ok) return readMap(await response.text()).map;
  throw new Error(
    response?.status === 404 ? 'This server no longer has that map.' : 'That map cannot be fetched now.',
  );
}

async function thumbnailOf(name: string, id: string): Promise<ThumbnailSpec | undefined> {
  const mode = await loadMode(name);
  if (!mode) return undefined;
  const map = await fetchMap(mode, id, 1);
  return { mode, id, map: isEditable(mode) ? asDraft(mode, map) : map };
}

export function Gallery({ mode, builtIn, chosen, onChoose }: GalleryProps): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const own = knownMaps.get().filter((map) => map.mode === mode);
  useEffect(() => {
    const card = list.current?.querySelector<HTMLElement>('[aria-pressed="true"]')?.parentElement;
    if (card) list.current?.scrollTo(card.offsetLeft - card.offsetWidth, 0);
  }, [mode, chosen]);
  return (
    <ul ref={list} class="gallery" aria-label="Thumbnails">
      {[...own, ...builtIn].map(({ id, name }, index) => (
        <li key={`${mode} ${id}`}>
          <button
            type="button"
            class="card"
            aria-label={`Choose ${name}`}
            aria-pressed={chosen === undefined ? undefined : id === chosen}
            onClick={() => onChoose(id)}
          >
            <Thumbnail of={() => thumbnailOf(mode, id)} />
            <b>{name}</b>
            {index < own.length && (
              <small>{own[index].author ? `By ${own[index].author}` : 'Published'}</small>
            )}
          </button>
        </li>
      ))}
    </ul>
  );
}
