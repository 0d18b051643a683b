import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../../shared/net/messages.ts';
import { sendRequest } from '../../../shared/net/session.ts';
import type { HeardLine, Visit } from '../../net/visit.ts';

const LINGER_MS = 8000;
const LINES_IN_PLAY = 6;

function Lines({ lines, scrolls }: { lines: readonly HeardLine[]; scrolls?: boolean }): JSX.Element {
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
function ChatBox({ visit, onDone }: { visit: Visit; onDone?(): void }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => onDone && box.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const field = box.current as HTMLInputElement;
    // With no connection, the line stays in the box.
    if (field.value.trim() && !sendRequest(visit.session, { type: 'chat', text: field.value })) return;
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

export function Chat({ visit }: { visit: Visit }): JSX.Element {
  return (
    <div class="chat">
      <Lines lines={visit.chat} scrolls />
      <ChatBox visit={visit} />
    </div>
  );
}

/** Over a match, lines fade after a while. They are back while the box is open. */
export function PlayChat({
  visit,
  isOpen,
  onDone,
}: {
  visit: Visit;
  isOpen: boolean;
  onDone(): void;
}): JSX.Element {
  const lines = visit.chat.filter(({ heardAtMs }) => isOpen || performance.now() - heardAtMs < LINGER_MS);
  return (
    <div class="play-chat">
      <Lines lines={lines.slice(-LINES_IN_PLAY)} />
      {isOpen && <ChatBox visit={visit} onDone={onDone} />}
    </div>
  );
}
