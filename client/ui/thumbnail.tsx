// Small still pictures of maps.
import './thumbnail.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { readMap } from '../../shared/engine/maps/format.ts';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { clamp } from '../../shared/engine/math/scalar.ts';
import { vec } from '../../shared/engine/math/vec2.ts';
import { isEditable, type Mode } from '../../shared/engine/mode/mode.ts';
import { builtInMap } from '../../shared/engine/mode/options.ts';
import { loadMode, loadView } from '../modes/index.ts';
import { beginFrame, createViewport, type Viewport } from '../render/viewport.ts';
import { asDraft } from './drafts.ts';
import type { MapPreview, PreviewCamera, PreviewSpec } from './map-preview.ts';
import { createPreview, drawFlags, drawPreview } from './map-preview.ts';

/** A thumbnail is drawn again after each of these waits, since sprites and a map's picture arrive later. */
const REDRAW_AFTER_MS = [150, 700, 2500];
/** A larger map is shown in part. */
const MAX_THUMBNAIL_TILES = 72;

export interface ThumbnailSpec extends PreviewSpec {
  /** How many tiles the picture spans, and its middle. Without this, the map fills the picture. */
  readonly closeUp?: { readonly tiles: number; readonly centre: PreviewCamera['centre'] };
}

type LoadSpec = () => ThumbnailSpec | Promise<ThumbnailSpec | undefined>;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

function cameraFor({ width, height }: Viewport, { map, closeUp }: ThumbnailSpec): PreviewCamera {
  if (closeUp) return { centre: closeUp.centre, scale: width / closeUp.tiles };
  const scale = Math.max(width / Math.min(map.width, MAX_THUMBNAIL_TILES), height / map.height);
  const focus = map.things[0] ?? vec(map.width / 2, map.height / 2);
  const [halfWidth, halfHeight] = [width / scale / 2, height / scale / 2];
  const x = clamp(focus.x, halfWidth, map.width - halfWidth);
  return { centre: vec(x, clamp(focus.y, halfHeight, map.height - halfHeight)), scale };
}

/** Jobs run one at a time, each in a task of its own, so that a page full of thumbnails stays responsive. */
let queue: Promise<unknown> = Promise.resolve();

function enqueue<T>(job: () => T): Promise<T> {
  const result = queue.then(() => pause(0)).then(job);
  queue = result.catch(() => {});
  return result;
}

async function paint(canvas: HTMLCanvasElement, loadSpec: LoadSpec): Promise<void> {
  const spec = await enqueue(() => (canvas.isConnected ? loadSpec() : undefined));
  if (!spec) return;
  const { mode, map } = spec;
  const viewport = { ...createViewport(canvas), isSilent: true };
  const view = await loadView(map.mode);
  let preview: MapPreview | undefined;
  const draw = (): void => {
    if (!canvas.isConnected || canvas.clientWidth === 0) return;
    preview ??= createPreview(viewport, view, spec);
    beginFrame(viewport, performance.now());
    drawPreview(viewport, preview, cameraFor(viewport, spec));
    if (spec.closeUp) drawFlags(viewport, mode, map);
    canvas.classList.add('is-drawn');
  };
  await enqueue(draw);
  for (const ms of REDRAW_AFTER_MS) await pause(ms).then(() => enqueue(draw));
}

/** It calls `of` once, when it first comes into view. Give it a `key` that names what it shows. */
export function Thumbnail({ of }: { of: LoadSpec }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      // A map that cannot be fetched keeps its name and a plain card.
      paint(element, of).catch(console.warn);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return <canvas ref={canvas} class="thumbnail" />;
}

/** Makes a built-in map or fetches a published one. Throws an error whose message is fit to show. */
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

/** A built-in or published map. */
export const MapThumbnail = ({ mode, id }: { mode: string; id: string }): JSX.Element => (
  <Thumbnail of={() => thumbnailOf(mode, id)} />
);
