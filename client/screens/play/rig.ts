// The loop of a page in play: devices to input, and frames to pictures.
import { type Input, NO_INPUT } from '../../../shared/world/input.ts';
import { createDevices, type Devices, readDevices, releaseAll } from '../../input/devices.ts';
import { pollGamepad } from '../../input/gamepad.ts';
import { isTyping, listenToKeyboardAndMouse } from '../../input/keyboard.ts';
import { inspected } from '../../inspect.ts';
import type { FrameSource } from '../../render/frame.ts';
import { createStage } from '../../render/kit/stage.ts';
import { everyFrame, type Projector, project } from '../../render/projector.ts';

const HUD_REDRAW_MS = 100;

export interface Feed {
  readonly takeFrame: FrameSource;
  setInput(input: Input): void;
}

export interface Rig {
  readonly projector: Projector;
  readonly devices: Devices;
  stop(): void;
}

export function startRig(canvas: HTMLCanvasElement, feed: Feed, redrawHud: () => void): Rig {
  const projector: Projector = { stage: createStage(canvas), source: feed.takeFrame, showing: null };
  const devices = createDevices({
    isActive: () =>
      projector.showing !== null &&
      projector.showing.frame.phase !== 'results' &&
      !isTyping() &&
      !document.querySelector('dialog[open]'),
    onChange() {
      const { showing, stage } = projector;
      const device = readDevices(devices, stage);
      feed.setInput(
        showing?.scene.input?.(device, showing.frame) ?? { ...NO_INPUT, buttons: device.buttons },
      );
    },
  });
  const listening = new AbortController();
  listenToKeyboardAndMouse(devices, canvas, listening.signal);

  let hudDrawnAtMs = 0;
  const stopDrawing = everyFrame((nowMs) => {
    const before = projector.showing;
    if (!devices.isActive()) releaseAll(devices);
    pollGamepad(devices, nowMs);
    // An aim changes when the camera or the player moves, even under a resting pointer.
    devices.onChange();
    project(projector, nowMs);
    if (before === projector.showing && (!before || nowMs - hudDrawnAtMs < HUD_REDRAW_MS)) return;
    hudDrawnAtMs = nowMs;
    redrawHud();
  });
  inspected.projector = projector;
  const stop = (): void => {
    listening.abort();
    stopDrawing();
  };
  return { projector, devices, stop };
}
