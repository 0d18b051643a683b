import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { playUiSound, UI_SOUNDS } from '../audio/sound.ts';
import * as bindings from '../input/bindings.ts';
import { changeSettings, prefersReducedMotion, settings } from '../storage/settings.ts';
import { TextButton } from './buttons.tsx';
import { Switch } from './fields.tsx';
import { useWindowEvent } from './hooks.ts';

function KeyButton({ action, slot }: { action: bindings.InputAction; slot: number }): JSX.Element {
  const [isListening, setListening] = useState(false);
  /** The press that was just bound goes on to click this button, which must not start listening again. */
  const swallowsClick = useRef(false);
  const bind = (code: string): void => {
    if (bindings.canBind(code)) bindings.rebind(action, slot, code);
    setListening(false);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!isListening) return;
    event.preventDefault();
    event.stopPropagation();
    bindings.notePrintedKey(event.code, event.key);
    bind(event.code);
  };
  useWindowEvent('keydown', onKey, true);
  const code = bindings.keysOf(action)[slot];
  const text = isListening ? 'Press a key' : code ? bindings.keyLabel(code) : 'None';
  return (
    <TextButton
      class={isListening ? 'key primary' : 'key'}
      label={text}
      aria-label={`${action.label}: ${text}`}
      onClick={() => {
        setListening(!swallowsClick.current);
        swallowsClick.current = false;
      }}
      onMouseDown={({ button }) => {
        swallowsClick.current = isListening && button === 0;
        if (isListening) bind(`Mouse${button}`);
      }}
      onContextMenu={(event) => event.preventDefault()}
      onBlur={() => setListening(false)}
    />
  );
}

function KeyBindings(): JSX.Element {
  return (
    <details>
      <summary>Change keys</summary>
      {bindings.ACTIONS.map((action) => (
        <div class="row" key={action.name}>
          {action.label}
          <span class="keys">
            {Array.from({ length: bindings.KEYS_PER_ACTION }, (_, slot) => (
              <KeyButton key={slot} action={action} slot={slot} />
            ))}
          </span>
        </div>
      ))}
      <TextButton label="Reset keys" onClick={() => changeSettings({ keys: {} })} />
    </details>
  );
}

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
