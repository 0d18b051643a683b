// The chat, in the lobby and over a match.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../../shared/engine/net/protocol.ts';
import { noticeLines } from '../../net/notices.ts';
import type { ChatEntry } from '../../net/session.ts';
import { isMuted } from '../../storage/muted.ts';
import { useUnsentText } from '../../ui/hooks.ts';
import { type RoomContext, useRoom } from './context.ts';

const LINGER_MS = 8000;
const NOTICE_MS = 5000;
const LINES_IN_PLAY = 6;

const unmutedLines = ({ connection, room }: RoomContext): ChatEntry[] =>
  connection.chat.filter(({ member }) => !isMuted(room.code, member));

function Lines({ lines, scrolls }: { lines: readonly ChatEntry[]; scrolls?: boolean }): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines.at(-1)]);
  const tabIndex = scrolls && lines.length > 0 ? 0 : undefined;
  return (
    <div ref={log} class="chat-lines" role="log" aria-label="Chat" tabIndex={tabIndex}>
      {lines.map(({ id, name, text }) => (
        <p key={id}>
          <b>
            <bdi>{name}</bdi>
          </b>{' '}
          <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}

/** With `onDone`, it takes the focus and gives it back after one line. */
function ChatBox({ onDone }: { onDone?(): void }): JSX.Element {
  const { send } = useRoom();
  const box = useRef<HTMLInputElement>(null);
  const [text, setText] = useUnsentText('chat');
  useLayoutEffect(() => onDone && box.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const field = box.current as HTMLInputElement;
    // With no connection, the line stays in the box.
    if (field.value.trim() && !send({ type: 'chat', text: field.value })) return;
    field.value = '';
    setText('');
    onDone?.();
  };
  return (
    <form onSubmit={submit}>
      <input
        ref={box}
        aria-label="Say something"
        placeholder="Say something"
        maxLength={MAX_CHAT_LENGTH}
        autocomplete="off"
        enterkeyhint="send"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onBlur={onDone}
      />
    </form>
  );
}

export function Chat(): JSX.Element {
  return (
    <div class="chat">
      <Lines lines={unmutedLines(useRoom())} scrolls />
      <ChatBox />
    </div>
  );
}

/** Over a match, lines and notices of who came and went fade after a while. The lines show again while the box is open. */
export function PlayChat({ isOpen, onDone }: { isOpen: boolean; onDone(): void }): JSX.Element {
  const context = useRoom();
  const nowMs = performance.now();
  const lines = unmutedLines(context).filter(
    ({ receivedAtMs }) => isOpen || nowMs - receivedAtMs < LINGER_MS,
  );
  const notices = context.connection.notices.filter(({ receivedAtMs }) => nowMs - receivedAtMs < NOTICE_MS);
  return (
    <div class="play-chat">
      <div class="notices" role="status">
        {noticeLines(notices).map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      <Lines lines={lines.slice(-LINES_IN_PLAY)} />
      {isOpen && <ChatBox onDone={onDone} />}
    </div>
  );
}
