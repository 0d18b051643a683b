import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Frame } from '../../render/frame.ts';
import { loadView, viewIfLoaded } from '../../render/load-view.ts';
import { useRedraw } from '../parts/hooks.ts';
import type { RoomContext } from './stay.ts';

/** The view's own part of the lobby and the results. */
export function ModePanel({
  context: { room, isHost, send },
  frame,
}: {
  context: RoomContext;
  frame: Frame | null;
}): JSX.Element | null {
  const redraw = useRedraw();
  useEffect(() => {
    loadView(room.mode).then(redraw, redraw);
  }, [room.mode]);
  const Panel = viewIfLoaded(room.mode)?.Panel;
  return Panel ? <Panel room={room} frame={frame} isHost={isHost} send={send} /> : null;
}
