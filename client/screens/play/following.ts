// A spectator's choice of the player whom the camera follows.
import { all, find, NOBODY, SEAT } from '../../../shared/engine/world/entities.ts';
import { type Frame, screenPlayers } from '../../render/frame.ts';
import type { Renderer } from '../../render/renderer.ts';
import { follow, updateFreeCamera } from '../replay/free-camera.ts';

const isWatching = (frame: Frame): boolean => screenPlayers(frame).length === 0 && frame.phase !== 'results';

/** Returns the seat so many places after this one. NOBODY, the mode's own view, comes between the last and the first. */
export function seatAfter(frame: Frame, seat: number, step: number): number {
  if (!isWatching(frame)) return NOBODY;
  const seats = [NOBODY, ...all(frame.confirmed, SEAT).map(({ id }) => id)];
  return seats.at((seats.indexOf(seat) + step) % seats.length) ?? NOBODY;
}

/** Moves the camera, and returns the frame to draw. The choice ends with the match, or when the seat is emptied. */
export function followSeat({ viewport, active }: Renderer, frame: Frame, seat: number): Frame {
  const isValid =
    isWatching(frame) && active?.frame.match === frame.match && find(frame.confirmed, SEAT, seat);
  const followed = isValid ? seat : NOBODY;
  const camera = { viewport, avatar: active?.view.replay?.avatar, followed };
  if (followed !== (active?.frame.followed ?? NOBODY)) follow(camera, followed, frame);
  if (followed === NOBODY) return frame;
  updateFreeCamera(camera, frame, viewport.deltaSeconds);
  return { ...frame, followed };
}
