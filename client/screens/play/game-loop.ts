// Each frame of a match reads the devices, advances the match and then draws it.

import { MAX_LOCAL_PLAYERS } from '../../../shared/engine/net/protocol.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { buttonsToward, directionOf, type Input, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { cue } from '../../audio/music.ts';
import {
  createDevices,
  type DeviceState,
  type Devices,
  heldButtons,
  MOVE,
  releaseAll,
} from '../../input/devices.ts';
import { readGamepad } from '../../input/gamepad.ts';
import { isDialogOpen, isTyping, listenToKeys, listenToMouse } from '../../input/keyboard.ts';
import { latestPad } from '../../input/pads.ts';
import { viewIfLoaded } from '../../modes/index.ts';
import { directionToWorld, pointerToWorld } from '../../render/camera.ts';
import { type Frame, screenPlayers } from '../../render/frame.ts';
import { everyFrame, paneOf, type Renderer, render } from '../../render/renderer.ts';
import { createViewport, type Viewport } from '../../render/viewport.ts';
import { inspected } from '../../ui/inspect.ts';
import { followSeat, seatAfter } from './following.ts';

const HUD_REDRAW_MS = 100;

/** A match that can be played: on a server by way of a session, or in this page. */
export interface FrameSource {
  /** `local` is the number of the page's player. Only a match on a server has more than one. */
  setInput(input: Input, local?: number): void;
  /** Which keys and pad are a local player's. Without it, the first has the whole keyboard and the pad in use. */
  devicesOf?(local: number): Pick<Devices, 'keySet' | 'pad'>;
  /** Brings the match up to this time. Returns null while there is no match. */
  advance(nowMs: number): Frame | null;
  /** Paints over the scene, in tiles. */
  drawOver?(viewport: Viewport, frame: Frame): void;
}

export interface GameLoop {
  readonly renderer: Renderer;
  /** The first player's. */
  readonly devices: Devices;
  /** By the number of the local player. */
  readonly localDevices: readonly Devices[];
  /** Lets a spectator follow the next player, or with -1 the previous one. Left and right do the same. */
  followNext(step: number): void;
}

/** Converts what the devices hold from the screen's coordinates to the world's. */
function readDevices(devices: Devices, viewport: Viewport): DeviceState {
  const { kind, pointer, isPointing, stick } = devices;
  const buttons = heldButtons(devices);
  const rotated = (buttons & ~MOVE) | buttonsToward(directionToWorld(viewport, directionOf(buttons)));
  return {
    kind,
    buttons: viewport.camera.isRotated ? rotated : buttons,
    pointer: pointer && pointerToWorld(viewport, pointer),
    isPointing,
    stick: stick && directionToWorld(viewport, stick),
  };
}

export function startGameLoop(
  canvas: HTMLCanvasElement,
  source: FrameSource,
  redrawHud: () => void,
  signal: AbortSignal,
): GameLoop {
  const renderer: Renderer = { viewport: createViewport(canvas) };
  const isActive = (): boolean =>
    !!renderer.active && renderer.active.frame.phase !== 'results' && !isTyping() && !isDialogOpen();
  const localDevices = Array.from({ length: MAX_LOCAL_PLAYERS }, (_, local) =>
    createDevices(isActive, () => sendInput(local)),
  );
  const [devices] = localDevices;
  let hudDrawnAtMs = 0;
  let followed = NOBODY;
  let heldBefore = 0;

  function followNext(step: number): void {
    if (renderer.active) followed = seatAfter(renderer.active.frame, followed, step);
  }

  function sendInput(local: number): void {
    const { active, viewport } = renderer;
    const players = active ? screenPlayers(active.frame) : [];
    const player = players.find((each) => each.local === local);
    if (local === 0) {
      const { x: step } = directionOf(heldButtons(devices) & ~heldBefore);
      heldBefore = heldButtons(devices);
      if (step) followNext(step);
    } else if (!source.devicesOf) return;
    const watched = active && local === 0 && players.length === 0 ? { ...active, viewport } : undefined;
    const pane = player ? paneOf(renderer, player) : watched;
    const device = readDevices(localDevices[local], pane?.viewport ?? viewport);
    source.setInput(
      pane?.scene.input?.(device, pane.frame) ?? { ...NO_INPUT, buttons: device.buttons },
      local,
    );
  }

  function pollDevices(own: Devices, local: number, nowMs: number): void {
    const { active } = renderer;
    const alone = local === 0 ? { keySet: 'whole', pad: latestPad() } : { keySet: null };
    Object.assign(own, source.devicesOf?.(local) ?? alone);
    if (local > 0) own.kind = own.keySet ? 'keyboard' : 'gamepad';
    if (!isActive()) releaseAll(own);
    const controls = (own.pad && active?.view.controls(active.frame.world)) || [];
    readGamepad(
      own,
      controls.reduce((all, { button }) => all | button, 0),
      nowMs,
    );
    // An aim changes when the camera or the player moves, even under a resting pointer.
    sendInput(local);
  }

  function runFrame(nowMs: number): void {
    for (const [local, own] of localDevices.entries()) pollDevices(own, local, nowMs);

    const advanced = source.advance(nowMs);
    const frame = advanced && followSeat(renderer, advanced, followed);
    followed = frame?.followed ?? NOBODY;

    const before = renderer.active;
    render(renderer, frame, frame ? viewIfLoaded(frame.world.setup.mode) : undefined, nowMs);
    if (renderer.active) source.drawOver?.(renderer.viewport, renderer.active.frame);
    cue.music = frame?.phase === 'results' ? undefined : renderer.active?.view.music;
    cue.world = renderer.active?.frame.confirmed;
    if (before === renderer.active && (!before || nowMs - hudDrawnAtMs < HUD_REDRAW_MS)) return;
    hudDrawnAtMs = nowMs;
    redrawHud();
  }

  for (const own of localDevices) listenToKeys(own, signal);
  listenToMouse(devices, canvas, signal);
  everyFrame(runFrame, signal);
  signal.addEventListener('abort', () => Object.assign(cue, { music: undefined, world: undefined }));
  Object.assign(inspected, { renderer, source, devices });
  return { renderer, devices, localDevices, followNext };
}
