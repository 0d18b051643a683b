// A match on the screen, with its HUD and controls. It is fed frames, and does not know from where.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { NOBODY } from '../../../shared/world/events.ts';
import { TouchControls } from '../../input/touch.tsx';
import type { Stage } from '../../render/kit/stage.ts';
import { useRedraw } from '../parts/hooks.ts';
import { Countdown } from './countdown.tsx';
import { Hints } from './hints.tsx';
import { type Feed, type Rig, startRig } from './rig.ts';
import { Scoreboard } from './scoreboard.tsx';

export interface PlayProps {
  /** Keep it the same object, since a new one starts the stage afresh. */
  readonly feed: Feed;
  /** What to do, said in a line during the countdown. */
  readonly goal?: string;
  /** Buttons for the end of the top bar. */
  readonly tools?: ComponentChildren;
  /** Whatever goes over the stage. It is asked ten times a second during a match. */
  children?(rig: Rig): ComponentChildren;
}

/** The touch tray is fixed over the picture on a wide screen, and takes its own room on a tall one. */
function measureInsets(root: HTMLElement): Stage['insets'] {
  const heightOf = (selector: string): number => root.querySelector<HTMLElement>(selector)?.offsetHeight ?? 0;
  const isTall = root.offsetHeight > root.offsetWidth;
  const tray = heightOf('.touch-tray');
  return { top: heightOf('.top-bar'), bottom: isTall ? tray : 0, hasThumbsInCorners: !isTall && tray > 0 };
}

export function Play({ feed, goal, tools, children }: PlayProps): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [rig, setRig] = useState<Rig | null>(null);
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const started = startRig(canvas.current as HTMLCanvasElement, feed, redraw);
    setRig(started);
    return started.stop;
  }, [feed]);

  const showing = rig?.projector.showing;
  const isOver = showing?.frame.phase === 'results';
  const controls =
    showing && !isOver && showing.frame.seat !== NOBODY && showing.view.controls(showing.frame.world);
  useLayoutEffect(() => {
    if (rig && root.current && !isOver) rig.projector.stage.insets = measureInsets(root.current);
  });

  return (
    <div ref={root} class={`play by-${rig?.devices.kind}`}>
      <canvas ref={canvas} class="stage" role="img" aria-label={showing ? 'The match' : 'Hills at dusk'} />
      {controls && rig.devices.kind === 'touch' && (
        <TouchControls devices={rig.devices} controls={controls} />
      )}
      {showing && (
        <div class="top-bar" inert={isOver}>
          <Scoreboard showing={showing} />
          <div class="hud">{showing.view.Hud && <showing.view.Hud frame={showing.frame} />}</div>
          <div class="tools">{tools}</div>
        </div>
      )}
      {showing && <Countdown ticks={showing.frame.countdownTicks} goal={goal} />}
      {controls && <Hints controls={controls} devices={rig.devices} frame={showing.frame} />}
      {rig && children?.(rig)}
    </div>
  );
}
