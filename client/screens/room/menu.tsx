import type { JSX } from 'preact';
import { Dialog } from '../parts/dialog.tsx';
import { NameField } from '../parts/fields.tsx';
import { KeyHelp } from '../parts/key-help.tsx';
import { SettingsForm } from '../parts/settings-form.tsx';
import type { Rig } from '../play/rig.ts';
import { Seats } from './seats.tsx';
import { leave, type Stay } from './stay.ts';

export function Menu({ stay, rig, onClose }: { stay: Stay; rig: Rig; onClose(): void }): JSX.Element {
  const { showing } = rig.projector;
  const { isHost, mode, room, send } = stay;
  const sendAndClose = (type: 'start' | 'lobby'): void => {
    send({ type });
    onClose();
  };
  return (
    <Dialog title={showing ? `${mode?.title ?? room.mode}: ${room.map.name}` : 'Settings'} onClose={onClose}>
      {showing && (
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
            <button type="button" onClick={() => leave(stay)}>
              Leave
            </button>
          </div>
          <KeyHelp controls={showing.view.controls(showing.frame.world)} kind={rig.devices.kind} />
          <details>
            <summary>Players</summary>
            <NameField onDone={(name) => send({ type: 'rename', name })} />
            <Seats stay={stay} />
          </details>
          <hr />
        </>
      )}
      <SettingsForm />
    </Dialog>
  );
}
