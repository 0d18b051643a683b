// The editor in a page: its desk, what is shown of it, and what follows from a change.
import type { GameMap } from '../../shared/maps/map.ts';
import { clamp } from '../../shared/math/scalar.ts';
import { mix, type Vec2, vec } from '../../shared/math/vec2.ts';
import type { Shot } from './likeness.ts';
import { createDesk, type Desk, mapOn } from './model/desk.ts';
import { type Review, review } from './model/review.ts';
import { saveDraft } from './saved-draft.ts';

const NOTHING_SHOWN: Shot = { centre: vec(0, 0), scale: 1 };
const SCALES = { min: 1, max: 128 };
/** A review waits at least this long, and several times as long as the last one took, so drawing stays smooth. */
const REVIEW_WAIT = { ms: 60, factor: 5 };

export interface Studio {
  readonly desk: Desk;
  /** Null to fit the whole map, whatever the size of it and of the window. */
  shot: Shot | null;
  /** What is on the screen. */
  shown: Shot;
  /** In tiles. Null for a finger, or a mouse that is elsewhere. */
  pointer: Vec2 | null;
  /** It may be a moment behind the map. */
  review: Review;
  showsForecast: boolean;
  /** Dragging a selection copies it, as with Alt, which a phone lacks. */
  copiesSelection: boolean;
  notice: string | null;
  /** Counts changes, so that the picture is drawn only when it would differ. */
  changes: number;
  /** Call it after changing anything here, or give it the change to make. */
  update(change?: () => void): void;
}

export function createStudio(map: GameMap, redraw: () => void): Studio {
  let saved = map;
  let isReviewDue = false;
  let reviewMs = 0;
  const reviewNow = (): void => {
    const start = performance.now();
    isReviewDue = false;
    studio.review = review(mapOn(studio.desk));
    reviewMs = performance.now() - start;
    studio.update();
  };
  const warn = (): void =>
    studio.update(() => {
      studio.notice = 'This browser will not keep the draft. Export it before you leave.';
    });
  const studio: Studio = {
    desk: createDesk(map),
    shot: null,
    shown: NOTHING_SHOWN,
    pointer: null,
    review: review(map),
    showsForecast: true,
    copiesSelection: false,
    notice: null,
    changes: 0,
    update(change) {
      change?.();
      const { desk } = studio;
      const draft = desk.history.map;
      if (draft.mode !== saved.mode || draft.width !== saved.width || draft.height !== saved.height)
        Object.assign(studio, { shot: null, shown: NOTHING_SHOWN, review: review(draft) });
      if (draft !== saved) saveDraft(draft).catch(warn);
      saved = draft;
      if (studio.review.map !== mapOn(desk) && !isReviewDue) {
        isReviewDue = true;
        setTimeout(reviewNow, Math.max(REVIEW_WAIT.ms, reviewMs * REVIEW_WAIT.factor));
      }
      studio.changes++;
      redraw();
    },
  };
  return studio;
}

/** The middle of the picture stays on the map, so that the map cannot be lost. */
export function lookAt(studio: Studio, { x, y }: Vec2, scale = studio.shown.scale): void {
  const { width, height } = mapOn(studio.desk);
  studio.shot = { centre: vec(clamp(x, 0, width), clamp(y, 0, height)), scale };
  studio.shown = studio.shot;
  studio.changes++;
}

/** `about` keeps its place on the screen. */
export function zoom(studio: Studio, factor: number, about = studio.shown.centre): void {
  const { centre, scale } = studio.shown;
  const next = clamp(scale * factor, SCALES.min, SCALES.max);
  lookAt(studio, mix(about, centre, scale / next), next);
}
