// The words that belong to one player: the header of each pane of a split screen, and the causes of what befalls them.
import './panes.css';
import type { JSX } from 'preact';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import type { Devices } from '../../input/devices.ts';
import { type Frame, nameOf } from '../../render/frame.ts';
import { Emblem } from '../../render/hud.tsx';
import { currentCauses } from '../../render/markers.ts';
import { identityOf } from '../../render/palette.ts';
import type { ActiveScene } from '../../render/renderer.ts';
import type { Pane } from '../../render/split-screen.ts';
import type { View } from '../../render/view.ts';
import type { Viewport } from '../../render/viewport.ts';
import { Hints } from './hints.tsx';

function PlayerName({ frame, seat }: { frame: Frame; seat: number }): JSX.Element {
  const identity = identityOf(frame.confirmed, seat);
  return (
    <span class="seat-name" style={{ color: identity.colour }}>
      <Emblem of={identity} />
      <bdi>{nameOf(frame, seat)}</bdi>
    </span>
  );
}

export function Causes({ viewport, frame }: Pick<Pane, 'frame'> & { viewport: Viewport }): JSX.Element {
  return (
    <div class="cause" role="status">
      {currentCauses(viewport).map(({ seat, text }) => (
        <p class="chip" key={`${seat} ${text}`}>
          {seat !== NOBODY && <PlayerName frame={frame} seat={seat} />}
          {text}
        </p>
      ))}
    </div>
  );
}

interface PaneProps {
  readonly view: View;
  readonly pane: Pane;
  /** By the number of the local player. */
  readonly devices: readonly Devices[];
}

function PaneOverlay({ view, pane: { viewport, frame }, devices }: PaneProps): JSX.Element {
  const { width, height, pane } = viewport;
  const [left, top] = [pane?.origin.x, pane?.origin.y];
  const style = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
  return (
    <section class="pane" style={style} aria-label={`${nameOf(frame, frame.seat)}’s part of the screen`}>
      <header>
        <div class="chip">
          <PlayerName frame={frame} seat={frame.seat} />
        </div>
        {view.PaneHud && <view.PaneHud frame={frame} />}
      </header>
      <Causes viewport={viewport} frame={frame} />
      <Hints controls={view.controls(frame.world)} devices={devices} frame={frame} />
    </section>
  );
}

export function Panes({
  active: { view, split },
  devices,
}: Pick<PaneProps, 'devices'> & { active: ActiveScene }): JSX.Element {
  return (
    <>
      {split?.panes.map((pane) => (
        <PaneOverlay key={pane.frame.seat} view={view} pane={pane} devices={devices} />
      ))}
    </>
  );
}
