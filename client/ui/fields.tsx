import type { JSX } from 'preact';
import type { SettingSpec } from '../../shared/engine/mode/editor.ts';
import { MAX_NAME_LENGTH } from '../../shared/engine/net/protocol.ts';
import { changeSettings, settings } from '../storage/settings.ts';

export interface SwitchProps {
  readonly label: string;
  readonly isOn: boolean;
  readonly disabled?: boolean;
  onChange(isOn: boolean): void;
}

export function Switch({ label, isOn, disabled, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="row">
      {label}
      <input
        type="checkbox"
        class="switch"
        checked={isOn}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    </label>
  );
}

/** Every keystroke is kept. `onDone` comes once the typing is over. */
export function NameField({ onDone }: { onDone?(name: string): void }): JSX.Element {
  return (
    <label class="row name-field">
      Your name
      <input
        value={settings().name}
        placeholder="Gnome"
        maxLength={MAX_NAME_LENGTH}
        autocomplete="nickname"
        spellcheck={false}
        onInput={({ currentTarget }) => changeSettings({ name: currentTarget.value })}
        onChange={({ currentTarget }) => onDone?.(currentTarget.value)}
      />
    </label>
  );
}

export interface ChoicesProps extends Omit<SettingSpec, 'key'> {
  readonly chosen: string;
  readonly disabled?: boolean;
  onChoose(value: string): void;
}

/** A row of buttons of which one is pressed, and its hint. */
export function Choices({ label, choices, chosen, disabled, onChoose }: ChoicesProps): JSX.Element {
  const hint = choices.find(({ value }) => value === chosen)?.hint;
  return (
    <div class="option">
      <fieldset class="row" aria-label={label} disabled={disabled}>
        {label}
        <span class="choices">
          {choices.map(({ value, label: text }) => (
            <button
              type="button"
              class="small"
              key={value}
              aria-pressed={value === chosen}
              onClick={() => onChoose(value)}
            >
              {text}
            </button>
          ))}
        </span>
      </fieldset>
      {hint && <p class="note">{hint}</p>}
    </div>
  );
}
