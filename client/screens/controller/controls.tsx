// A controller's stick and buttons, which fill the screen during a match.
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { TouchControl } from '../../../shared/engine/mode/device.ts';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import { createDevices, heldButtons, releaseAll } from '../../input/devices.ts';
import { TouchTray } from '../../input/touch.tsx';
import { useWindowEvent } from '../../ui/hooks.ts';
import { useRoom } from '../room/context.ts';
import { createSender } from './sender.ts';

/** Give it a new key when the controls change, so that nothing stays held. */
export function Controls({ controls }: { controls: readonly TouchControl[] }): JSX.Element {
  const { session } = useRoom().connection;
  const { devices, sender } = useMemo(() => {
    const throws = controls.reduce((all, each) => all | (each.throws ? each.button : 0), 0);
    const sender = createSender((packet) => sendRequest(session, packet), throws);
    const onChange = (): void => sender.hold(heldButtons(devices), devices.stick);
    const devices = createDevices(() => true, onChange);
    return { devices, sender };
  }, [session]);
  useEffect(() => sender.stop, [sender]);
  // A finger that lifts while another app is in front would stay down for ever.
  useWindowEvent('blur', () => releaseAll(devices));
  useWindowEvent('visibilitychange', () => releaseAll(devices));
  return <TouchTray devices={devices} controls={controls} pressesAtOnce />;
}
