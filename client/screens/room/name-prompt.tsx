// Asks a player who has never chosen a name for one, once there are other people to see it.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { MAX_NAME_LENGTH } from '../../../shared/engine/net/protocol.ts';
import { changeSettings, settings } from '../../storage/settings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { useRedraw, useUnsentText } from '../../ui/hooks.ts';
import { useRoom } from './context.ts';

/** It never takes the focus, so the keys stay with the match until the player picks the box. */
export function NamePrompt(): JSX.Element | null {
  const { connection, room, me, isOwn, send } = useRoom();
  const box = useRef<HTMLInputElement>(null);
  const redraw = useRedraw();
  const [text, setText] = useUnsentText('name');
  const isSeenElsewhere = room.members.some(({ id, bot }) => !bot && !isOwn(id));
  if (settings().name || !isSeenElsewhere || me?.bigScreen || connection.hasDeclinedName) return null;
  const decline = (): void => {
    connection.hasDeclinedName = true;
    redraw();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const name = box.current?.value.trim();
    if (!name) box.current?.focus();
    else if (send({ type: 'rename', name })) changeSettings({ name });
  };
  return (
    <form class="name-prompt" onSubmit={submit}>
      <label>
        Your name?
        <input
          ref={box}
          placeholder={me?.name}
          maxLength={MAX_NAME_LENGTH}
          autocomplete="nickname"
          enterkeyhint="done"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <button type="submit" class="small">
        OK
      </button>
      <IconButton icon="close" label="Not now" onClick={decline} />
    </form>
  );
}
