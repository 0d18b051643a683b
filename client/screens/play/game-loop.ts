// The loop of a page in play: devices to input, and frames to pictures.
import { buttonsToward, directionOf, type Input, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { createDevices, type DeviceState, type Devices, MOVE, releaseAll } from '../../input/devices.ts';
import { pollGamepad } from '../../input/gamepad.ts';
import { isTyping, listenToKeyboardAndMouse } from '../../input/keyboard.ts';
import { directionToWorld, toWorld } from '../../render/camera.ts';
import type { NextFrame } from '../../render/frame.ts';
import { everyFrame, type Renderer, renderFrame } from '../../render/renderer.ts';
import { createViewport, type Viewport } from '../../render/viewport.ts';
import { inspected } from '../../ui/inspect.ts';

const HUD_REDRAW_MS = 100;

export interface FrameSource {
  readonly advance: NextFrame;
  setInput(input: Input): void;
}

export interface GameLoop {
  readonly renderer: Renderer;
  readonly devices: Devices;
  stop(): void;
}

export function startGameLoop(
  canvas: HTMLCanvasElement,
  source: FrameSource,
  redrawHud: () => void,
): GameLoop {
  const renderer: Renderer = { viewport: createViewport(canvas), source: source.advance, active: null };
  const devices = createDevices({
    isActive: () =>
      renderer.active !== null &&
      renderer.active.frame.phase !== 'results' &&
      !isTyping() &&
      !document.querySelector('dialog[open]'),
    onChange() {
      const { active, viewport } = renderer;
      const device = readDevices(devices, viewport);
      source.setInput(
        active?.scene.input?.(device, active.frame) ?? { ...NO_INPUT, buttons: device.buttons },
      );
    },
  });
  const listening = new AbortController();
  listenToKeyboardAndMouse(devices, canvas, listening.signal);

  let hudDrawnAtMs = 0;
  const stopDrawing = everyFrame((nowMs) => {
    const before = renderer.active;
    if (!devices.isActive()) releaseAll(devices);
    pollGamepad(devices, nowMs);
    // An aim changes when the camera or the player moves, even under a resting pointer.
    devices.onChange();
    renderFrame(renderer, nowMs);
    if (before === renderer.active && (!before || nowMs - hudDrawnAtMs < HUD_REDRAW_MS)) return;
    hudDrawnAtMs = nowMs;
    redrawHud();
  });
  inspected.renderer = renderer;
  const stop = (): void => {
    listening.abort();
    stopDrawing();
  };
  return { renderer, devices, stop };
}

export function readDevices(
  { kind, held, pointer, isPointing, stick }: Devices,
  viewport: Viewport,
): DeviceState {
  const buttons = [...held.values()].reduce((all, some) => all | some, 0);
  const turned = (buttons & ~MOVE) | buttonsToward(directionToWorld(viewport, directionOf(buttons)));
  return {
    kind,
    buttons: viewport.camera.isRotated ? turned : buttons,
    pointer: pointer && toWorld(viewport, pointer),
    isPointing,
    stick: stick && directionToWorld(viewport, stick),
  };
}
