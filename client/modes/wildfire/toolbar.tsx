// The sandbox's buttons: the zoom, the brushes and their size.
import { createPortal, type JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { seconds } from '../../../shared/engine/world/units.ts';
import { type Frame, screenPlayers } from '../../render/frame.ts';
import { Chip, OverPlay } from '../../render/hud.tsx';
import { BRUSHES, type BrushState, brushStateOf, nextSize, SIZE_NAMES } from './brush-input.ts';

const FIRE_HINT_TICKS = seconds(15);
const LENS = 'M16 10a6 6 0 1 1-12 0 6 6 0 0 1 12 0zM15 15l6 6M7.5 10h5';

function ToolIcon({ path, colour }: { path: string; colour?: string }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" style={{ color: colour }}>
      <path d={path} />
    </svg>
  );
}

interface ToolProps {
  readonly label: string;
  readonly icon: string;
  readonly colour?: string;
  readonly isHeld?: boolean;
  onClick(): void;
}

/** It does not take the focus, so that the keys go on working the match. */
function Tool({ label, icon, colour, isHeld, onClick }: ToolProps): JSX.Element {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-pressed={isHeld}
      onClick={onClick}
      onMouseDown={(event) => event.preventDefault()}
    >
      <ToolIcon path={icon} colour={colour} />
      <span>{label}</span>
    </button>
  );
}

function circlePath(radius: number): string {
  return `M${12 - radius} 12a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

function Tools({ state }: { state: BrushState }): JSX.Element {
  useEffect(() => {
    const zoom = ({ target, deltaY, ctrlKey }: WheelEvent): void => {
      if (target instanceof HTMLCanvasElement && deltaY !== 0 && !ctrlKey) state.isZoomedOut = deltaY > 0;
    };
    addEventListener('wheel', zoom, { passive: true });
    return () => removeEventListener('wheel', zoom);
  }, [state]);
  const { isZoomedOut, held, size } = state;
  return (
    <div
      class={isZoomedOut ? 'wildfire-tools zoomed-out' : 'wildfire-tools'}
      role="toolbar"
      aria-label="Brushes"
    >
      <Tool
        label={isZoomedOut ? 'Zoom in' : 'Zoom out'}
        icon={isZoomedOut ? `${LENS}M10 7.5v5` : LENS}
        onClick={() => Object.assign(state, { isZoomedOut: !state.isZoomedOut })}
      />
      {BRUSHES.map((style) => (
        <Tool
          key={style.label}
          {...style}
          isHeld={style === held}
          onClick={() => Object.assign(state, { held: state.held === style ? undefined : style })}
        />
      ))}
      <Tool
        label={`Size: ${SIZE_NAMES[size]}`}
        icon={circlePath(1.5 + 2.5 * size)}
        onClick={() => nextSize(state)}
      />
    </div>
  );
}

/** It belongs to the page's first player, who has the mouse and the touch screen. */
export function Toolbar({ frame }: { frame: Frame }): JSX.Element | null {
  const player = screenPlayers(frame).find(({ local }) => local === 0);
  const bar = document.querySelector('.top-bar');
  if (!player || !bar || frame.phase === 'results') return null;
  const state = brushStateOf(frame, player.seat);
  const hasNewFire =
    state.firstFireAt !== undefined && frame.confirmed.tick < state.firstFireAt + FIRE_HINT_TICKS;
  return (
    <>
      {createPortal(<Tools state={state} />, bar)}
      {hasNewFire && state.isZoomedOut && (
        <OverPlay>
          <p class="chip wildfire-hint" role="status">
            The land is vast. Paint more fire, and add wind to drive it.
          </p>
        </OverPlay>
      )}
    </>
  );
}

/** In a split screen, it says which brush a pane's player holds. */
export function HeldBrush({ frame }: { frame: Frame }): JSX.Element | null {
  const { held, size } = brushStateOf(frame, frame.seat);
  return held ? (
    <Chip label={SIZE_NAMES[size]}>
      <ToolIcon path={held.icon} colour={held.colour} />
      {held.label}
    </Chip>
  ) : null;
}
