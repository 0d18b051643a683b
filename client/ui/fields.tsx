// The rows that forms and menus are made of.
import type { ComponentProps, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { SettingSpec } from '../../shared/engine/mode/editor.ts';
import type { Strength } from '../../shared/engine/mode/mode.ts';
import { MAX_NAME_LENGTH } from '../../shared/engine/net/protocol.ts';
import { cardOf } from '../modes/index.ts';
import { changeSettings, settings } from '../storage/settings.ts';
import { TextButton } from './buttons.tsx';
import { useRedraw, useWindowEvent } from './hooks.ts';

interface SwitchProps {
  readonly label: string;
  readonly note?: string;
  readonly isOn: boolean;
  readonly disabled?: boolean;
  onChange(isOn: boolean): void;
}

/** It shows `isOn` and nothing else, so a change that is refused or called off leaves it as it was. */
export function Switch({ label, note, isOn, disabled, onChange }: SwitchProps): JSX.Element {
  const redraw = useRedraw();
  const change = (isChecked: boolean): void => {
    onChange(isChecked);
    redraw();
  };
  return (
    <label class="row">
      <span>
        {label} {note && <small class="note">{note}</small>}
      </span>
      <input
        type="checkbox"
        class="switch"
        checked={isOn}
        disabled={disabled}
        onChange={({ currentTarget }) => change(currentTarget.checked)}
      />
    </label>
  );
}

/** Every keystroke is saved. `onDone` is called once the typing is over, or the player has gone to another app. */
export function NameField({ onDone }: { onDone?(name: string): void }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useWindowEvent('visibilitychange', () => {
    if (document.activeElement === box.current && settings().name) onDone?.(settings().name);
  });
  return (
    <label class="row name-field">
      Your name
      <input
        ref={box}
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
  /** With a list, several modes can be chosen, and each of those gets a tick. */
  readonly chosen: string | readonly string[];
  readonly disabled?: boolean;
  onChoose(name: string): void;
}

export function ModePicker({ modes, chosen, disabled, onChoose }: ModePickerProps): JSX.Element {
  return (
    <fieldset
      class={Array.isArray(chosen) ? 'mode-picker several' : 'mode-picker'}
      aria-label="Mode"
      disabled={disabled}
    >
      {modes.map(({ name, title }) => (
        <button
          type="button"
          class="card"
          key={name}
          aria-pressed={[chosen].flat().includes(name)}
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

export const DIFFICULTY_LABELS: Readonly<Record<Strength, string>> = {
  1: 'Gentle',
  2: 'Tricky',
  3: 'Fierce',
};

export function DifficultyPicker(): JSX.Element {
  return (
    <select
      aria-label="Difficulty"
      title="Difficulty"
      value={settings().difficulty}
      onChange={({ currentTarget }) =>
        changeSettings({ difficulty: Number(currentTarget.value) as Strength })
      }
    >
      {Object.entries(DIFFICULTY_LABELS).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
