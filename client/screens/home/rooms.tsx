// The ways into a room that exists already: by its code, from an earlier visit, or from the public list.
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { fetchPublicRooms } from '../../net/api.ts';
import { forgetRoom, recentRooms } from '../../net/tokens.ts';
import { IconButton, TextButton, TextLink } from '../../ui/buttons.tsx';
import { useFetched, useRedraw, useUnsentText, useWindowEvent } from '../../ui/hooks.ts';
import { type Question, QuestionDialog } from '../../ui/layout.tsx';
import { type Invitation, readInvitation } from './invitation.ts';

const REFRESH_MS = 5000;

function Obstacle({ invitation, id }: { invitation: Invitation; id: string }): JSX.Element {
  const server = 'code' in invitation && invitation.otherServer;
  return (
    <p id={id} class="obstacle" role="alert">
      {'error' in invitation && invitation.error}
      {server && (
        <>
          That room is on another server, {server.host}.
          <TextLink label="Go there" href={`${server.href}#${invitation.code}`} rel="noreferrer" />
        </>
      )}
    </p>
  );
}

export function CodeBox(): JSX.Element {
  const [text, setText] = useUnsentText('code');
  const [held, setHeld] = useState<Invitation>();
  const id = useId();
  const join = (event: Event): void => {
    event.preventDefault();
    const invitation = readInvitation(text, new URL(location.href));
    if ('code' in invitation && !invitation.otherServer) {
      setText('');
      location.assign(`#${invitation.code}`);
    } else setHeld(invitation);
  };
  return (
    <form class="code-box" onSubmit={join}>
      <input
        aria-label="Room code or link"
        placeholder="Room code or link"
        aria-describedby={held && id}
        autocomplete="off"
        autocapitalize="characters"
        enterkeyhint="go"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          setHeld(undefined);
        }}
      />
      <TextButton type="submit" label="Join" />
      {held && <Obstacle invitation={held} id={id} />}
    </form>
  );
}

const peopleText = (people: number): string => (people === 1 ? '1 person' : `${people} people`);

/** A public room that this browser has been in is listed once, among its own. */
export function RoomList({ modes }: { modes: readonly ModeInfo[] }): JSX.Element | null {
  const { value: listed = [] } = useFetched(fetchPublicRooms, REFRESH_MS, 'always');
  const redraw = useRedraw();
  const [question, setQuestion] = useState<Question>();
  useWindowEvent('storage', redraw);
  const recent = recentRooms();
  const others = listed.filter(({ code }) => recent.every((room) => room.code !== code));
  const titleOf = (mode: string): string => modes.find(({ name }) => name === mode)?.title ?? mode;
  const forget = (code: string): void => {
    forgetRoom(code);
    redraw();
  };
  const askToForget = (code: string): void =>
    setQuestion({
      title: 'Forget this saved world?',
      text: `It leaves this list. Only its link, or the code ${code}, will still lead to it.`,
      action: 'Forget it',
      onYes: () => forget(code),
    });
  const dismiss = (): void => setQuestion(undefined);
  if (recent.length + others.length === 0) return null;
  return (
    <>
      <ul class="room-list" aria-label="Rooms">
        {recent.map(({ code, mode, host, world }) => (
          <li key={code} class="recent">
            <a class="button" href={`#${code}`}>
              <span>
                Back to{' '}
                {host ? (
                  <>
                    <bdi>{host}</bdi>’s
                  </>
                ) : (
                  'your'
                )}{' '}
                {world ? `saved ${world}` : 'room'}
              </span>
              <small>
                {titleOf(mode)} · {code}
              </small>
            </a>
            <IconButton
              icon="close"
              label={`Forget room ${code}`}
              onClick={() => (world ? askToForget : forget)(code)}
            />
          </li>
        ))}
        {others.map(({ code, mode, phase, map, people }) => (
          <li key={code}>
            <a class="button" href={`#${code}`}>
              Join {titleOf(mode)}
              <small>
                {map} · {peopleText(people)} · {phase === 'lobby' ? 'waiting' : 'playing'}
              </small>
            </a>
          </li>
        ))}
      </ul>
      {question && <QuestionDialog question={question} onNo={dismiss} onAnswered={dismiss} />}
    </>
  );
}
