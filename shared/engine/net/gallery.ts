// What the server and the page agree on about the gallery and reports.

export const GALLERY_ORDERS = ['newest', 'plays', 'likes'] as const;
export const GALLERY_PAGE_SIZE = 24;
export const MAX_LISTED_PER_GUEST = 100;
export const MAX_REASON_LENGTH = 200;

export type GalleryOrder = (typeof GALLERY_ORDERS)[number];

export interface GalleryMap {
  readonly id: string;
  readonly name: string;
  readonly author: string;
  readonly mode: string;
  readonly plays: number;
  readonly likes: number;
  /** These two are there if the request named a guest. */
  readonly liked?: boolean;
  readonly mine?: boolean;
}
