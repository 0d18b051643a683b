import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../../shared/engine/net/protocol.ts';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import type { BrowserSession, ChatEntry } from '../../net/session.ts';

const LINGER_MS = 8000;
const LINES_IN_PLAY = 6;

function Lines({ lines, scrolls }: { lines: readonly ChatEntry[]; scrolls?: boolean }): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines.at(-1)]);
  return (
    <div
      ref={log}
      class="chat-lines"
      role="log"
      aria-label="Chat"
      tabIndex={scrolls && lines.length > 0 ? 0 : undefined}
    >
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
function ChatBox({ connection, onDone }: { connection: BrowserSession; onDone?(): void }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => onDone && box.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const field = box.current as HTMLInputElement;
    // With no connection, the line stays in the box.
    if (field.value.trim() && !sendRequest(connection.session, { type: 'chat', text: field.value })) return;
    field.value = '';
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
        onBlur={onDone}
      />
    </form>
  );
}

export function Chat({ connection }: { connection: BrowserSession }): JSX.Element {
  return (
    <div class="chat">
      <Lines lines={connection.chat} scrolls />
      <ChatBox connection={connection} />
    </div>
  );
}

/** Over a match, lines fade after a while. They are back while the box is open. */
export function PlayChat({
  connection,
  isOpen,
  onDone,
}: {
  connection: BrowserSession;
  isOpen: boolean;
  onDone(): void;
}): JSX.Element {
  const lines = connection.chat.filter(
    ({ receivedAtMs }) => isOpen || performance.now() - receivedAtMs < LINGER_MS,
  );
  return (
    <div class="play-chat">
      <Lines lines={lines.slice(-LINES_IN_PLAY)} />
      {isOpen && <ChatBox connection={connection} onDone={onDone} />}
    </div>
  );
}
