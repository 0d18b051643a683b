import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_NAME_LENGTH } from '../../../shared/net/messages.ts';
import { changeSettings, settings } from '../../settings.ts';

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

/** A new screen's heading takes the focus, so that a screen reader announces it and Tab starts from it. */
export function Heading({ text }: { text: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {text}
    </h1>
  );
}
