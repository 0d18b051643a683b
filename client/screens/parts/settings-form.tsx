import type { JSX } from 'preact';
import { UI_SOUNDS } from '../../audio/cues.ts';
import { playUiSound } from '../../audio/sound.ts';
import { changeSettings, prefersReducedMotion, settings } from '../../settings.ts';
import { Switch } from './fields.tsx';
import { KeyBindings } from './key-bindings.tsx';

function setVolume({ currentTarget }: { currentTarget: HTMLInputElement }): void {
  changeSettings({ volume: currentTarget.valueAsNumber });
  playUiSound(UI_SOUNDS.count);
}

export function SettingsForm(): JSX.Element {
  const { volume, isMuted, showsNetwork } = settings();
  return (
    <div class="settings">
      <label class="row">
        Volume
        <input
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={volume}
          onInput={setVolume}
          onChange={setVolume}
        />
      </label>
      <Switch label="Mute" isOn={isMuted} onChange={(isMuted) => changeSettings({ isMuted })} />
      <Switch
        label="Reduce motion"
        isOn={prefersReducedMotion()}
        onChange={(reducesMotion) => changeSettings({ reducesMotion })}
      />
      <Switch
        label="Network figures"
        isOn={showsNetwork}
        onChange={(showsNetwork) => changeSettings({ showsNetwork })}
      />
      <KeyBindings />
    </div>
  );
}
