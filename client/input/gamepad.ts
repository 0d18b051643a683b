// A gamepad in a match.
import { Button } from '../../shared/engine/world/input.ts';
import { aim, clearAim, type Devices, hold, isPushed } from './devices.ts';
import { aimStick, padButtons } from './pad-bindings.ts';

const TOOLS = Button.Primary | Button.Secondary | Button.Tertiary;
/** An aim is kept this long after the stick and the tools are let go. */
const AIM_MEMORY_MS = 600;

/** Call it every frame. `offered` holds the `Button`s that the mode has a use for. */
export function readGamepad(devices: Devices, offered: number, nowMs: number): void {
  const pad = devices.isActive() && document.hasFocus() ? devices.pad : undefined;
  const buttons = pad ? padButtons(pad, offered) : 0;
  const isAiming = !!pad && isPushed(aimStick(pad));
  if (isAiming || (devices.held.get('gamepad') ?? 0) & TOOLS) devices.aimedAtMs = nowMs;
  else if (devices.kind === 'gamepad' && nowMs - devices.aimedAtMs > AIM_MEMORY_MS) clearAim(devices);
  if (pad && (buttons || isAiming)) {
    Object.assign(devices, { kind: 'gamepad', pointer: null, isPointing: false });
    aim(devices, aimStick(pad));
  }
  hold(devices, 'gamepad', buttons);
}
