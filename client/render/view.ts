// What the page needs to know of a mode. A view is a folder here with a `view.ts` that exports `VIEW`,
// a `card.svg` (320 by 200) for the home page, and one line in views.ts. Ricochet's is the example.
import type { ComponentType } from 'preact';
import type { ClientRequest, RoomInfo } from '../../shared/engine/net/protocol.ts';
import type { Input } from '../../shared/engine/world/input.ts';
import type { Rules } from '../../shared/engine/world/rules.ts';
import type { World } from '../../shared/engine/world/world.ts';
import type { Sound } from '../audio/sound.ts';
import type { DeviceState } from '../input/devices.ts';
import type { Frame } from './frame.ts';
import type { Viewport } from './viewport.ts';

/** One match on one stage. It keeps whatever the picture remembers, such as caches and trails. */
export interface Scene {
  /** Aim the camera, then paint the whole canvas. Particles, flashes and floating text go on top afterward. */
  draw(frame: Frame): void;
  /** Painted over the effects, for such things as a minimap. */
  drawOver?(frame: Frame): void;
  /** Asked once a frame and at every change of a device. Without it, the buttons are sent with no aim. */
  input?(device: DeviceState, frame: Frame): Input;
}

export interface HudProps {
  readonly frame: Frame;
}

export interface PanelProps {
  readonly room: RoomInfo;
  /** The match as it ended. Null in the lobby. */
  readonly frame: Frame | null;
  readonly isHost: boolean;
  /** The host may send `configure` and `start` in any phase. */
  send(request: ClientRequest): void;
}

export interface View {
  readonly rules: Rules;
  /** Hints, touch buttons and key help are all made from these. The most important comes first. */
  controls(world: World): readonly Control[];
  /** By event name. Each plays by itself, from where its event happened. For the rest there is `playSound`. */
  readonly sounds: Readonly<Record<string, Sound>>;
  readonly replay: {
    /** The kind whose pose the camera follows. Its ids are seats. */
    readonly avatar: { readonly name: string };
    /** What the timeline marks: labels, by the name of a `shown` event. */
    readonly gains?: Readonly<Record<string, string>>;
    readonly losses?: Readonly<Record<string, string>>;
  };
  createScene(viewport: Viewport): Scene;
  /** Goes in the middle of the top bar, and is redrawn ten times a second. Build it from kit/hud.tsx. */
  readonly Hud?: ComponentType<HudProps>;
  /** Shown in the lobby and with the results, for such things as a level list. */
  readonly Panel?: ComponentType<PanelProps>;
  /** Where a one-click game takes up, if not on the default map. */
  resumeMap?(): string | undefined;
  /** For the scoreboard and the results. Without it, a score is a plain number. */
  formatScore?(score: number, world: World, seat: number): string;
  /** False where the seats share one score, or the HUD shows the standing by itself. */
  hasScoreboard?(world: World): boolean;
}

export interface Control {
  /**
   * One `Button`, or RUN or MOVE, which on a touch screen is a stick under the left thumb.
   * With `Button.Point` added to MOVE, the pointer steers too, and a finger points instead.
   */
  readonly button: number;
  /** A word or two, which must fit on a touch button: "Jump". */
  readonly label: string;
  /** What its hint says, if more than the label: "Hold to draw, let go to shoot". */
  readonly hint?: string;
  /** Its touch button is also an aiming stick. The first such control also works by touching the world. */
  readonly aims?: boolean;
  /** Its hint waits until this holds, and goes for good once the control has been used. */
  matters?(frame: Frame): boolean;
}
