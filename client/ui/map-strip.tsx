// The row of thumbnails from which the lobby and the editor choose a map.
import './map-strip.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { knownMaps } from '../net/uploads.ts';
import { MapThumbnail } from './thumbnail.tsx';

export interface MapStripProps {
  readonly mode: string;
  readonly offered: readonly { readonly id: string; readonly name: string }[];
  readonly chosen?: string;
  onChoose(id: string): void;
}

/** It lists the maps that were made or played in this browser, and then the others that are offered. */
export function MapStrip({ mode, offered, chosen, onChoose }: MapStripProps): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const own = knownMaps.get().filter((map) => map.mode === mode);
  const others = offered.filter(({ id }) => own.every((map) => map.id !== id));
  useEffect(() => {
    const card = list.current?.querySelector<HTMLElement>('[aria-pressed="true"]')?.parentElement;
    if (card) list.current?.scrollTo(card.offsetLeft - card.offsetWidth, 0);
  }, [mode, chosen]);
  return (
    <ul ref={list} class="map-strip" aria-label="Thumbnails">
      {[...own, ...others].map(({ id, name }, index) => (
        <li key={`${mode} ${id}`}>
          <button
            type="button"
            class="card"
            aria-label={`Choose ${name}`}
            aria-pressed={chosen === undefined ? undefined : id === chosen}
            onClick={() => onChoose(id)}
          >
            <MapThumbnail mode={mode} id={id} />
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
