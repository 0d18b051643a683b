import type { JSX } from 'preact';
import { Dialog } from '../parts/dialog.tsx';
import { NameField } from '../parts/fields.tsx';
import { KeyHelp } from '../parts/key-help.tsx';
import { SettingsForm } from '../parts/settings-form.tsx';
import type { GameLoop } from '../play/rig.ts';
import { Seats } from './seats.tsx';
import { leave, type RoomContext } from './stay.ts';

export function Menu({
  context,
  loop,
  onClose,
}: {
  context: RoomContext;
  loop: GameLoop;
  onClose(): void;
}): JSX.Element {
  const { active } = loop.renderer;
  const { isHost, mode, room, send } = context;
  const sendAndClose = (type: 'start' | 'lobby'): void => {
    send({ type });
    onClose();
  };
  return (
    <Dialog title={active ? `${mode?.title ?? room.mode}: ${room.map.name}` : 'Settings'} onClose={onClose}>
      {active && (
        <>
          <div class="actions">
            <button type="button" class="primary" onClick={onClose}>
              Play on
            </button>
            {isHost && (
              <button type="button" onClick={() => sendAndClose('start')}>
                Restart
              </button>
            )}
            {isHost && (
              <button type="button" onClick={() => sendAndClose('lobby')}>
                Lobby
              </button>
            )}
            <button type="button" onClick={() => leave(context)}>
              Leave
            </button>
          </div>
          <KeyHelp controls={active.view.controls(active.frame.world)} kind={loop.devices.kind} />
          <details>
            <summary>Players</summary>
            <NameField onDone={(name) => send({ type: 'rename', name })} />
            <Seats context={context} />
          </details>
          <hr />
        </>
      )}
      <SettingsForm />
    </Dialog>
  );
}
