// The frames that screens are built from: dialogs, headings, messages and pages that load on demand.
import type { ComponentChildren, ComponentType, JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import hat from '../assets/icon.svg';
import { IconButton, TextLink } from './buttons.tsx';

/** A modal dialog, open for as long as it is rendered. The browser keeps the focus in it, and closes it on Escape. */
export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('.primary')?.focus();
  }, []);
  return (
    <dialog ref={dialog} class="paper" aria-labelledby={id} onClose={props.onClose}>
      <header>
        <h2 id={id}>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </header>
      {props.children}
    </dialog>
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

export function Toast({ text }: { text?: string | null }): JSX.Element | null {
  return text ? (
    <p class="toast" role="alert">
      {text}
    </p>
  ) : null;
}

export function MessageScreen(props: {
  title: string;
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  const { title, text, children } = props;
  return (
    <div class="screen centred">
      <section class="paper message">
        <img src={hat} alt="" />
        <Heading text={title} />
        <p role="alert">{text}</p>
        <div class="actions">
          {children}
          <TextLink label="Home" href="./" />
        </div>
      </section>
    </div>
  );
}

const LOAD_FAILURE = 'This page could not be fetched. Check your connection and reload.';

/** A component whose code is fetched when it is first shown. */
export function lazyComponent<P extends object>(
  load: () => Promise<ComponentType<P>>,
): (props: P) => JSX.Element | null {
  return (props) => {
    const [{ Page, hasFailed }, setLoaded] = useState<{ Page?: ComponentType<P>; hasFailed?: true }>({});
    useEffect(() => {
      load().then(
        (Page) => setLoaded({ Page }),
        () => setLoaded({ hasFailed: true }),
      );
    }, []);
    if (hasFailed) return <MessageScreen title="Cannot load" text={LOAD_FAILURE} />;
    return Page ? <Page {...props} /> : null;
  };
}
