// What the page needs to know of a mode. client/modes/NAME/view.ts exports it as `VIEW`, and client/modes/index.ts
// lists it. A `card.svg` (320 by 200) beside it, if there is one, stands for the mode in menus.

import type { ComponentType } from 'preact';
import type { ResultRow } from '../../shared/engine/mode/result.ts';
import type { ClientRequest, RoomInfo } from '../../shared/engine/net/protocol.ts';
import type { Input } from '../../shared/engine/world/input.ts';
import type { Rules } from '../../shared/engine/world/rules.ts';
import type { World } from '../../shared/engine/world/world.ts';
import type { Music } from '../audio/music.ts';
import type { Sound } from '../audio/sound.ts';
import type { DeviceState } from '../input/devices.ts';
import type { Frame } from './frame.ts';
import type { RunPoint } from './ghost.ts';
import type { Lesson } from './lesson.ts';
import type { Viewport } from './viewport.ts';

export interface View {
  readonly rules: Rules;
  /** Hints, touch buttons and key help are all made from these. The most important comes first. */
  controls(world: World): readonly Control[];
  createScene(viewport: Viewport): Scene;
  /**
   * Whether several players need a pane each, because one picture of this size cannot show them all. Each pane then has
   * a scene of its own, whose frames have that one player. Without it, they always share one picture.
   */
  splitsScreen?(world: World, viewport: Viewport): boolean;

  /** What the signs and objects on the screen mean, each as a name and a sentence. The menu lists them. */
  readonly legend?: Readonly<Record<string, string>>;
  /** By event name. Each plays from where its event happened. A scene plays any others with `playSound`. */
  readonly sounds?: Readonly<Record<string, Sound>>;
  /** Without it, the theme of the menus plays on. */
  readonly music?: Music;
  readonly replay?: {
    /** The kind whose pose the camera can follow. Its ids are seats. */
    readonly avatar?: { readonly name: string };
    /** The labels of the marks on the timeline, by the name of a `shown` event. */
    readonly gains?: Readonly<Record<string, string>>;
    readonly losses?: Readonly<Record<string, string>>;
  };
  /** It goes in the middle of the top bar, and is redrawn ten times a second. hud.tsx has parts for it. */
  readonly Hud?: ComponentType<HudProps>;
  /** It follows the player's name at the top of each pane, for the chips that `Hud` can show only to a lone player. */
  readonly PaneHud?: ComponentType<HudProps>;
  /** It is shown in the lobby and with the results, for such things as a level list. */
  readonly Panel?: ComponentType<PanelProps>;
  /** Fetches the lesson, which opens the first time that the mode is played from the home page. */
  lesson?(): Promise<{ LESSON: Lesson }>;
  /** The map on which a one-click game starts, if that is not the default one. Given a pack's maps, it picks of those. */
  resumeMap?(pack?: readonly string[]): string | undefined;
  /** Keeps what the player achieved, such as a best time. It is called once for each result in which they have a row. */
  onResult?(row: ResultRow, frame: Frame): void;
  /** With this, a run in a replay can be raced. The scene draws the ghost that `rivalOn` returns. */
  runPoint?(world: World, seat: number): RunPoint | undefined;
  /** For the scoreboard during a match. Without it, a score is a plain number. */
  formatScore?(score: number, world: World, seat: number): string;
  /** Return false where the seats share one score, or the HUD shows the standing by itself. */
  hasScoreboard?(world: World): boolean;
}

/** Draws one match in one viewport, and keeps what lasts between frames, such as caches and trails. */
export interface Scene {
  /** Set the camera, then paint the whole viewport. Particles, flashes and floating text go on top afterward. */
  draw(frame: Frame): void;
  /** Paints over the effects, for such things as a minimap. */
  drawOver?(frame: Frame): void;
  /**
   * It is called for each local player, once a frame and at every change of a device, so keep its state by the frame's
   * `seat`. Without it, the buttons are sent with no aim.
   */
  input?(device: DeviceState, frame: Frame): Input;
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
  /** If set, its touch button is also an aiming stick. The first such control also works by touching the world. */
  readonly aims?: boolean;
  /** On a touch screen the HUD offers it, so it has no touch button and no hint. */
  readonly isInHud?: boolean;
  /** While this holds, the control does nothing, so its hint is not shown. */
  isOff?(frame: Frame): boolean;
  /** Its hint waits until this holds. Once the control has been used, the hint is never shown again. */
  matters?(frame: Frame): boolean;
}

export interface HudProps {
  readonly frame: Frame;
}

export interface PanelProps {
  readonly room: RoomInfo;
  /** The match as it ended, or null in the lobby. */
  readonly frame: Frame | null;
  readonly isHost: boolean;
  /** The host may send `configure` and `start` in any phase. */
  send(request: ClientRequest): void;
}
