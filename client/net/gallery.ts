// The gallery's routes. Each function throws an error whose message is fit to show.
import type { GalleryMap, GalleryOrder } from '../../shared/engine/net/gallery.ts';
import { callAsGuest } from './guest.ts';

export interface GalleryQuery {
  readonly mode?: string;
  readonly sort?: GalleryOrder;
  readonly search?: string;
  readonly mine?: boolean;
  readonly page?: number;
}

export function fetchGallery(query: GalleryQuery): Promise<GalleryMap[]> {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, `${value}`]] : []));
  return callAsGuest(`gallery?${new URLSearchParams(given)}`);
}

export const fetchListing = (id: string): Promise<GalleryMap> => callAsGuest(`gallery/${id}`);
export const listMap = (id: string, replaces?: string): Promise<GalleryMap> =>
  callAsGuest(`gallery/${id}`, 'PUT', { replaces });
export const unlistMap = (id: string): Promise<void> => callAsGuest(`gallery/${id}`, 'DELETE');
export const setLike = (id: string, isLiked: boolean): Promise<GalleryMap> =>
  callAsGuest(`gallery/${id}/like`, isLiked ? 'PUT' : 'DELETE');
