// A match on the screen, with its HUD and controls. It does not know where the match runs.

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { all, NOBODY, SEAT } from '../../../shared/engine/world/entities.ts';
import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { playUiSound, UI_SOUNDS } from '../../audio/sound.ts';
import { preventFling } from '../../input/fling.ts';
import { TouchControls } from '../../input/touch.tsx';
import { isOnScreen, nameOf, screenPlayers, viewFrame } from '../../render/frame.ts';
import { Banner, Chip, Emblem, OverPlay, WeakLink } from '../../render/hud.tsx';
import { identityOf } from '../../render/palette.ts';
import type { ActiveScene } from '../../render/renderer.ts';
import type { Viewport } from '../../render/viewport.ts';
import { useCanvas, useRedraw } from '../../ui/hooks.ts';
import { type FrameSource, type GameLoop, startGameLoop } from './game-loop.ts';
import { Hints } from './hints.tsx';
import { Causes, Panes } from './panes.tsx';

/** With more seats than this, only emblems and scores fit. */
const MAX_NAMED_SEATS = 4;
/** On a tall touch screen this much is kept free above the tray, for a hint or a line of chat. */
const HINT_PIXELS = 40;

function Scoreboard({ active: { view, frame } }: { active: ActiveScene }): JSX.Element | null {
  const { confirmed, members } = frame;
  if (view.hasScoreboard?.(confirmed) === false) return null;
  const seats = [...all(confirmed, SEAT)].sort((a, b) => a.team - b.team || a.id - b.id);
  const isAway = (id: number): boolean => members.some(({ seat, away }) => seat === id && away);
  const classOf = (id: number): string =>
    `chip${isOnScreen(frame, id) ? ' own' : ''}${isAway(id) ? ' away' : ''}`;
  return (
    <ul class={seats.length > MAX_NAMED_SEATS ? 'scoreboard crowded' : 'scoreboard'} aria-label="Scores">
      {seats.map(({ id, score }) => (
        <li key={id} class={classOf(id)} title={nameOf(frame, id)}>
          <Emblem of={identityOf(confirmed, id)} />
          <span class="name">{nameOf(frame, id)}</span>
          <b key={score}>{view.formatScore?.(score, confirmed, id) ?? score}</b>
          {members.some(({ seat, weakLink }) => seat === id && weakLink) && <WeakLink />}
        </li>
      ))}
    </ul>
  );
}

export function TopBar(props: {
  active?: ActiveScene;
  label?: string;
  children: ComponentChildren;
}): JSX.Element {
  const { active, label, children } = props;
  return (
    <div class="top-bar" inert={active?.frame.phase === 'results'}>
      {active && <Scoreboard active={active} />}
      <div class="hud">
        {label && <Chip>{label}</Chip>}
        {active?.view.Hud && <active.view.Hud frame={viewFrame(active.frame)} />}
      </div>
      <div class="tools">{children}</div>
    </div>
  );
}

function Countdown({ ticks, goal }: { ticks: number; goal?: string }): JSX.Element | null {
  const count = Math.ceil(ticks / TICKS_PER_SECOND);
  const hasCounted = useRef(false);
  useEffect(() => {
    if (count > 0 || hasCounted.current) playUiSound(count > 0 ? UI_SOUNDS.count : UI_SOUNDS.go);
    hasCounted.current = count > 0;
  }, [count]);
  return count > 0 ? <Banner title={String(count)} detail={goal} /> : null;
}

interface PlayProps {
  /** Keep it the same object, since a new one restarts the game loop. */
  readonly source: FrameSource;
  /** A line that says what to do, shown during the countdown. */
  readonly goal?: string;
  /** A word for the top bar, if this is a special match. */
  readonly label?: string;
  /** Buttons for the end of the top bar. */
  readonly tools?: ComponentChildren;
  /** Returns what takes the place of the top bar and the hints. */
  renderBar?(loop: GameLoop, active: ActiveScene): ComponentChildren;
  /** Returns what goes over the canvas. It is called ten times a second during a match. */
  children?(loop: GameLoop): ComponentChildren;
}

/** The height of one of the bars that lie over a canvas, or 0 if it is not shown. */
export const heightOf = (canvas: HTMLElement, selector: string): number =>
  canvas.parentElement?.querySelector<HTMLElement>(selector)?.offsetHeight ?? 0;

/** The touch tray lies over the match on a wide screen, and below it on a tall or split one, as a spectator's bar does. */
function measureInsets(canvas: HTMLElement, isSplit: boolean): Viewport['insets'] {
  const isBelow = isSplit || canvas.offsetHeight > canvas.offsetWidth;
  const hint = isSplit ? 0 : HINT_PIXELS;
  const top = heightOf(canvas, '.top-bar') + heightOf(canvas, '.caption');
  const bar = canvas.parentElement?.querySelector<HTMLElement>('.spectating');
  const tray = heightOf(canvas, '.touch-tray');
  return {
    top,
    bottom: (isBelow && tray > 0 ? tray + hint : 0) + (bar ? canvas.offsetHeight - bar.offsetTop : 0),
    hasThumbsInCorners: !isBelow && tray > 0,
  };
}

export function Play({ source, goal, label, tools, renderBar, children }: PlayProps): JSX.Element {
  const redraw = useRedraw();
  const [canvas, loop] = useCanvas(
    (element, signal) => startGameLoop(element, source, redraw, signal),
    source,
  );
  const active = loop?.renderer.active;
  const isOver = active?.frame.phase === 'results';
  const controls =
    active && !isOver && active.frame.seat !== NOBODY && active.view.controls(active.frame.world);
  useLayoutEffect(() => {
    if (loop && canvas.current && !isOver)
      loop.renderer.viewport.insets = measureInsets(canvas.current, !!active?.split);
  });

  return (
    <div class={`play by-${loop?.devices.kind}`}>
      <canvas
        ref={canvas}
        onTouchMove={preventFling}
        class="viewport"
        role="img"
        aria-label={active ? 'The match' : 'Hills at dusk'}
      />
      {active && !isOver && <Panes active={active} devices={loop.localDevices} />}
      {controls && loop.devices.kind === 'touch' && screenPlayers(active.frame)[0].local === 0 && (
        <TouchControls devices={loop.devices} controls={controls.filter(({ isInHud }) => !isInHud)} />
      )}
      {active && (renderBar?.(loop, active) ?? <TopBar {...{ active, label }}>{tools}</TopBar>)}
      <div class="messages" />
      {active && !isOver && (
        <OverPlay>
          <Causes viewport={loop.renderer.viewport} frame={active.frame} />
        </OverPlay>
      )}
      {active && <Countdown ticks={active.frame.countdownTicks} goal={goal} />}
      {controls && !renderBar && !active.split && (
        <Hints controls={controls} devices={loop.localDevices} frame={active.frame} />
      )}
      {loop && children?.(loop)}
    </div>
  );
}
