// The rows that forms and menus are made of.
import type { ComponentProps, JSX } from 'preact';
import type { SettingSpec } from '../../shared/engine/mode/editor.ts';
import { MAX_NAME_LENGTH } from '../../shared/engine/net/protocol.ts';
import { cardOf } from '../modes/index.ts';
import { changeSettings, settings } from '../storage/settings.ts';
import { TextButton } from './buttons.tsx';

interface SwitchProps {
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

/** Every keystroke is saved. `onDone` is called once the typing is over. */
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

interface ChoicesProps extends Omit<SettingSpec, 'key'> {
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
            <TextButton
              class="small"
              label={text}
              key={value}
              aria-pressed={value === chosen}
              onClick={() => onChoose(value)}
            />
          ))}
        </span>
      </fieldset>
      {hint && <p class="note">{hint}</p>}
    </div>
  );
}

export function CardImage({ mode }: { mode: string }): JSX.Element {
  return <img src={cardOf(mode)} alt="" width={320} height={200} />;
}

interface ModePickerProps {
  readonly modes: readonly { readonly name: string; readonly title: string }[];
  readonly chosen: string;
  readonly disabled?: boolean;
  onChoose(name: string): void;
}

export function ModePicker({ modes, chosen, disabled, onChoose }: ModePickerProps): JSX.Element {
  return (
    <fieldset class="mode-picker" aria-label="Mode" disabled={disabled}>
      {modes.map(({ name, title }) => (
        <button
          type="button"
          class="card"
          key={name}
          aria-pressed={name === chosen}
          onClick={() => onChoose(name)}
        >
          <CardImage mode={name} />
          <strong>{title}</strong>
        </button>
      ))}
    </fieldset>
  );
}

export function Keys({ names }: { names: readonly string[] }): JSX.Element {
  return (
    <span class="keys">
      {names.map((name) => (
        <kbd key={name}>{name}</kbd>
      ))}
    </span>
  );
}

export type KeyHelpRow = readonly [action: string, ...keys: string[]];

export function KeyHelp({
  rows,
  ...list
}: { rows: readonly KeyHelpRow[] } & ComponentProps<'ul'>): JSX.Element {
  return (
    <ul {...list}>
      {rows.map(([action, ...keys]) => (
        <li class="row" key={action}>
          {action}
          <Keys names={keys} />
        </li>
      ))}
    </ul>
  );
}
