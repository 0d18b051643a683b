// The settings that bind keys and gamepad buttons to actions.
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import * as bindings from '../input/bindings.ts';
import * as padBindings from '../input/pad-bindings.ts';
import { connectedPads, consumePresses, latestPad, listenToPads, type Pad } from '../input/pads.ts';
import { changeSettings } from '../storage/settings.ts';
import { TextButton } from './buttons.tsx';
import { useWindowEvent } from './hooks.ts';

const SLOTS = [0, 1];
/** A trigger passes through an axis's negative half on its way in. That half is bound only if the axis then rests. */
const AXIS_REST_MS = 250;

interface KeyButtonProps {
  readonly action: bindings.InputAction;
  readonly slot: number;
  readonly set: 'whole' | 'second';
}

function KeyButton({ action, slot, set }: KeyButtonProps): JSX.Element {
  const [isListening, setListening] = useState(false);
  /** The press that was just bound goes on to click this button, which must not start listening again. */
  const swallowsClick = useRef(false);
  const bind = (code: string): void => {
    if (bindings.canBind(code)) bindings.rebind(action, slot, code, set);
    setListening(false);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!isListening) return;
    event.preventDefault();
    event.stopPropagation();
    bindings.notePrintedKey(event);
    bind(event.code);
  };
  useWindowEvent('keydown', onKey, true);
  const code = bindings.keysOf(action, set)[slot];
  const text = isListening ? 'Press a key' : code ? bindings.keyLabel(code) : 'None';
  return (
    <TextButton
      class={isListening ? 'key primary' : 'key'}
      label={text}
      aria-label={`${set === 'second' ? 'Second player, ' : ''}${action.label}: ${text}`}
      onClick={() => {
        setListening(!swallowsClick.current);
        swallowsClick.current = false;
      }}
      onMouseDown={({ button }) => {
        swallowsClick.current = isListening && button === 0;
        // The mouse is the first player's.
        if (isListening) bind(set === 'whole' ? `Mouse${button}` : '');
      }}
      onContextMenu={(event) => event.preventDefault()}
      onBlur={() => setListening(false)}
    />
  );
}

function KeyBindings({ set }: Pick<KeyButtonProps, 'set'>): JSX.Element {
  const isSecond = set === 'second';
  return (
    <details>
      <summary>{isSecond ? "Second player's keys" : 'Change keys'}</summary>
      {isSecond && (
        <p class="note">
          In a room, {bindings.JOIN_KEY} adds a second player on the keyboard. While they play, these keys are
          theirs alone.
        </p>
      )}
      {bindings.ACTIONS.map((action) => (
        <div class="row" key={action.name}>
          {action.label}
          <span class="keys">
            {SLOTS.map((slot) => (
              <KeyButton key={slot} {...{ action, slot, set }} />
            ))}
          </span>
        </div>
      ))}
      <TextButton
        label="Reset keys"
        onClick={() => changeSettings(isSecond ? { secondKeys: {} } : { keys: {} })}
      />
    </details>
  );
}

/** Waits for one input of this pad, which meanwhile works no menu. Start gives none. Returns a function that stops it. */
function captureInput(pad: Pad, onlyAxes: boolean, onDone: (input?: string) => void): () => void {
  let negative: { input: string; heldAtMs: number } | undefined;
  const stop = listenToPads((nowMs) => {
    const { pressed } = pad;
    consumePresses(pad);
    const input = pressed.find((each) => each === padBindings.START || !onlyAxes || each.startsWith('Axis'));
    if (input?.endsWith('-')) negative = { input, heldAtMs: nowMs };
    else if (input) return onDone(input === padBindings.START ? undefined : input);
    if (negative && pad.down.has(negative.input)) negative.heldAtMs = nowMs;
    if (negative && nowMs - negative.heldAtMs > AXIS_REST_MS) onDone(negative.input);
  });
  return stop;
}

function PadButton(props: { pad: Pad; action: padBindings.PadAction; slot: number }): JSX.Element {
  const { pad, action, slot } = props;
  const [isListening, setListening] = useState(false);
  const aims = padBindings.AIM_ACTIONS.includes(action);
  useLayoutEffect(() => {
    if (!isListening) return;
    return captureInput(pad, aims, (input) => {
      if (input) padBindings.rebindPad(pad, action, slot, input);
      setListening(false);
    });
  }, [isListening]);
  const input = padBindings.inputsOf(pad, action)[slot];
  const prompt = aims ? 'Push a stick' : 'Press a button';
  const text = isListening ? prompt : input ? padBindings.padLabel(pad, input) : 'None';
  return (
    <TextButton
      class={isListening ? 'key primary' : 'key'}
      label={text}
      aria-label={`Gamepad, ${action.label}: ${text}`}
      onClick={() => setListening(!isListening)}
      onBlur={() => setListening(false)}
    />
  );
}

function PadBindings({ pad }: { pad: Pad }): JSX.Element {
  return (
    <details>
      <summary>
        Gamepad buttons <small class="note">{pad.id.replace(/\s*\(.*/, '')}</small>
      </summary>
      {!pad.isStandard && (
        <p class="note">
          The browser does not know this gamepad's layout, so it aims only once you bind a stick.
        </p>
      )}
      {padBindings.PAD_ACTIONS.map((action) => (
        <div class="row" key={action.name}>
          {action.label}
          <span class="keys">
            {(padBindings.AIM_ACTIONS.includes(action) ? [0] : SLOTS).map((slot) => (
              <PadButton key={slot} {...{ pad, action, slot }} />
            ))}
          </span>
        </div>
      ))}
      <TextButton label="Reset buttons" onClick={() => padBindings.resetPad(pad)} />
    </details>
  );
}

/** One pad of each model: the one that was pressed last. */
function padsToBind(): Pad[] {
  const pads = connectedPads();
  return [...new Set(pads.map(({ id }) => id))].map((model) => {
    const alike = pads.filter(({ id }) => id === model);
    return latestPad(alike) ?? alike[0];
  });
}

export function BindingsForm(): JSX.Element {
  const [pads, setPads] = useState(padsToBind);
  useEffect(
    () =>
      listenToPads(() => {
        const now = padsToBind();
        if (now.length !== pads.length || now.some((pad) => !pads.includes(pad))) setPads(now);
      }),
    [pads],
  );
  return (
    <>
      <KeyBindings set="whole" />
      <KeyBindings set="second" />
      {pads.map((pad) => (
        <PadBindings key={pad.id} pad={pad} />
      ))}
      {pads.length === 0 && <p class="note">To change a gamepad's buttons, press one of them.</p>}
    </>
  );
}
