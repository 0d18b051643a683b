// The ways into and out of full screen. Both are absent where the browser lacks it, as on an iPhone.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { IconButton } from './buttons.tsx';
import { Switch } from './fields.tsx';
import { useRedraw, useTimeout, useWindowEvent } from './hooks.ts';
import { Toast } from './layout.tsx';

const FAILURE_MS = 5000;

export function Fullscreen({ as }: { as: 'button' | 'switch' }): JSX.Element | null {
  const [failure, setFailure] = useState<string>();
  useWindowEvent('fullscreenchange', useRedraw());
  useTimeout(() => setFailure(undefined), FAILURE_MS, failure);
  if (!document.fullscreenEnabled) return null;
  const isOn = !!document.fullscreenElement;
  const toggle = (): unknown =>
    (isOn ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() =>
      setFailure('The browser refused to change to full screen.'),
    );
  return (
    <div class="fullscreen">
      {as === 'switch' ? (
        <Switch label="Full screen" isOn={isOn} onChange={toggle} />
      ) : (
        <IconButton
          icon={isOn ? 'shrink' : 'expand'}
          label={isOn ? 'Leave full screen' : 'Full screen'}
          onClick={toggle}
        />
      )}
      <Toast text={failure} />
    </div>
  );
}
