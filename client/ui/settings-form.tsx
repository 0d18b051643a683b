import type { JSX } from 'preact';
import { playUiSound, UI_SOUNDS } from '../audio/sound.ts';
import { changeSettings, prefersReducedMotion, settings } from '../storage/settings.ts';
import { Switch } from './fields.tsx';
import { Fullscreen } from './fullscreen.tsx';
import { lazyComponent } from './layout.tsx';

const BindingsForm = lazyComponent(async () => (await import('./bindings-form.tsx')).BindingsForm);

function Slider(props: { label: string; value: number; onChange(value: number): void }): JSX.Element {
  const change = ({ currentTarget }: { currentTarget: HTMLInputElement }): void =>
    props.onChange(currentTarget.valueAsNumber);
  return (
    <label class="row">
      {props.label}
      <input
        type="range"
        min={0}
        max={1}
        step={0.05}
        value={props.value}
        onInput={change}
        onChange={change}
      />
    </label>
  );
}

function setVolume(volume: number): void {
  changeSettings({ volume });
  playUiSound(UI_SOUNDS.count);
}

export function SettingsForm(): JSX.Element {
  const { volume, musicVolume, isMuted, showsNetwork } = settings();
  return (
    <div class="settings">
      <Slider label="Volume" value={volume} onChange={setVolume} />
      <Slider label="Music" value={musicVolume} onChange={(musicVolume) => changeSettings({ musicVolume })} />
      <Switch label="Mute" isOn={isMuted} onChange={(isMuted) => changeSettings({ isMuted })} />
      <Fullscreen as="switch" />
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
      <BindingsForm />
    </div>
  );
}
