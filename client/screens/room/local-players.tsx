// Several players on one screen: how to join, what is said when they come and go, and each one's menu.
import './local-players.css';
import { createContext, type JSX } from 'preact';
import { useContext, useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { rivalOf } from '../../../shared/engine/mode/teams.ts';
import { freeLocal } from '../../../shared/engine/net/local-players.ts';
import { type ClientRequest, MAX_NAME_LENGTH, type MemberInfo } from '../../../shared/engine/net/protocol.ts';
import {
  ACTIONS,
  buttonsOfKey,
  describeSecondKeys,
  JOIN_KEY,
  keyLabel,
  keysOf,
} from '../../input/bindings.ts';
import * as joinings from '../../input/joining.ts';
import { padLabel, START } from '../../input/pad-bindings.ts';
import { listenToPads } from '../../input/pads.ts';
import { OverPlay } from '../../render/hud.tsx';
import { TextButton } from '../../ui/buttons.tsx';
import { KeyHelp, type KeyHelpRow } from '../../ui/fields.tsx';
import { useTimeout, useWindowEvent } from '../../ui/hooks.ts';
import { Dialog } from '../../ui/layout.tsx';
import { teamName } from '../../ui/result.tsx';
import type { GameLoop } from '../play/game-loop.ts';
import { CurrentRoom, isSeated, useRoom } from './context.ts';
import { Turn } from './turn.tsx';

const NOTICE_MS = 6000;

export const CurrentJoining = createContext<joinings.Joining | null>(null);

const useJoining = (): joinings.Joining => useContext(CurrentJoining) as joinings.Joining;

/** How one more person can join with a pad, given the pads that there are. */
function padOffer(joining: joinings.Joining): string | undefined {
  const [free] = joinings.freePads(joining);
  const first = joinings.padOf(joining, 0);
  if (free && !joinings.wantsFirstPad(joining))
    return `Press ${padLabel(free, 'Button0')} on the free gamepad to join.`;
  const pad = first ?? free;
  return pad && `Hold ${padLabel(pad, START)} on the gamepad to join as another player.`;
}

/** Lets devices join, and shows what has come of it. An offer is made once for each change among the pads. */
export function JoinListener({ loop }: { loop: GameLoop }): JSX.Element {
  const joining = useJoining();
  const { isRunning } = useRoom();
  useLayoutEffect(
    () => listenToPads((nowMs) => joinings.updateJoining(joining, loop.devices.kind === 'gamepad', nowMs)),
    [joining, loop],
  );
  useWindowEvent('keydown', (event: KeyboardEvent) => {
    if (event.code !== JOIN_KEY || buttonsOfKey(JOIN_KEY)) return;
    event.preventDefault();
    if (!event.repeat) joinings.join(joining, 'keys');
  });
  const { notice, known, session } = joining;
  const [dismissed, setDismissed] = useState<unknown>(null);
  const [offeredAt, setOfferedAt] = useState(known.length);
  useTimeout(() => setDismissed(notice), NOTICE_MS, notice);
  useTimeout(() => setOfferedAt(known.length), NOTICE_MS, known.length);
  useEffect(() => setOfferedAt(known.length), [notice]);
  const offers = known.length > offeredAt && freeLocal(session) !== undefined;
  const text = (notice !== dismissed && notice?.text) || (offers && padOffer(joining));
  const line = (
    <div class="local-notice" role="status">
      {text && <p class={isRunning ? 'chip' : 'toast'}>{text}</p>}
    </div>
  );
  return isRunning ? <OverPlay>{line}</OverPlay> : line;
}

/** The lines that tell how to add a player to this screen, the second player's keys, and why any of them is not playing. */
export function JoinOffer(): JSX.Element | null {
  const joining = useContext(CurrentJoining);
  if (!joining) return null;
  const { session, devices, names } = joining;
  const firstPad = joinings.padOf(joining, 0);
  const reasons = [...devices.keys()].flatMap((local) => {
    if (local === 0) return [];
    if (!joinings.isUnplugged(joining, local)) return joinings.queueReason(joining, local) ?? [];
    return `${names[local]} has no gamepad. Plug it in and press a button.`;
  });
  const offer = padOffer(joining);
  return (
    <>
      {devices.includes('keys') && (
        <p class="note">
          <b>Keys of {names[devices.indexOf('keys')]}.</b> {describeSecondKeys()}
        </p>
      )}
      {reasons.map((reason) => (
        <p class="note" key={reason}>
          {reason}
        </p>
      ))}
      {freeLocal(session) !== undefined && (
        <div class={offer ? 'join-offer' : 'join-offer without-pad'}>
          <p class="note">
            <b>More players on this screen?</b> {offer ?? 'Press a button on a gamepad.'}
          </p>
          <span class="keys">
            {firstPad && (
              <TextButton
                class="small"
                label="Add gamepad player"
                onClick={() => joinings.join(joining, firstPad)}
              />
            )}
            {!devices.includes('keys') && (
              <TextButton
                class="small"
                label={`Share the keyboard (${JOIN_KEY})`}
                onClick={() => joinings.join(joining, 'keys')}
              />
            )}
          </span>
        </div>
      )}
    </>
  );
}

const secondKeys = (): KeyHelpRow[] =>
  ACTIONS.flatMap((action): KeyHelpRow[] => {
    const keys = keysOf(action, 'second').map(keyLabel);
    return keys.length > 0 ? [[action.label, ...keys]] : [];
  });

/** The menu of a further player on this screen. */
export function LocalPlayerMenu({ member, close }: { member: MemberInfo; close(): void }): JSX.Element {
  const [joining, context] = [useJoining(), useRoom()];
  const { local = 0, name, team } = member;
  const [draft, setDraft] = useState(name);
  const send = (request: ClientRequest): boolean => context.send({ ...request, local } as ClientRequest);
  const rename = (): unknown => draft.trim() && draft !== name && send({ type: 'rename', name: draft });
  const done = (): void => {
    rename();
    close();
  };
  const leave = (): void => joinings.leave(joining, local);
  return (
    <Dialog title={name} onClose={done}>
      <label class="row name-field">
        Name
        <input
          value={draft}
          maxLength={MAX_NAME_LENGTH}
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onChange={rename}
        />
      </label>
      <CurrentRoom.Provider value={{ ...context, me: member, send }}>
        <Turn offersWatching />
      </CurrentRoom.Provider>
      <div class="actions tight">
        <TextButton class="primary" label="Done" onClick={done} />
        {team > 0 && isSeated(member) && (
          <TextButton
            label={`Join ${teamName(rivalOf(team))}`}
            onClick={() => send({ type: 'team', team: rivalOf(team) })}
          />
        )}
        <TextButton label="Leave" onClick={leave} />
      </div>
      {joining.devices[local] === 'keys' && (
        <KeyHelp class="key-help" aria-label="Keys" rows={secondKeys()} />
      )}
    </Dialog>
  );
}
