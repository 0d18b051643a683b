// The frames that screens are built from: dialogs, headings, messages and pages that load on demand.
import type { ComponentChildren, ComponentType, JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import hat from '../assets/icon.svg';
import { IconButton, TextButton, TextLink } from './buttons.tsx';

/** A modal dialog, open for as long as it is rendered. The browser keeps the focus in it, and closes it on Escape. */
export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const [opener, element] = [document.activeElement as HTMLElement | null, dialog.current];
    element?.showModal();
    element?.querySelector<HTMLElement>('.primary')?.focus();
    // The browser gives the focus back when a dialog is closed, but not when it is removed.
    return () => queueMicrotask(() => opener?.focus({ preventScroll: true }));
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

export interface Question {
  readonly title: string;
  readonly text: string;
  /** The label of the button that says yes. */
  readonly action: string;
  onYes(): void;
}

/** The focus starts on Cancel, so that a second press of the same key does no harm. */
export function QuestionDialog(props: { question: Question; onNo(): void; onAnswered(): void }): JSX.Element {
  const { title, text, action, onYes } = props.question;
  const agree = ({ detail: clicks }: MouseEvent): void => {
    // The second half of a double click may land here, before the question has been read.
    if (clicks > 1) return;
    onYes();
    props.onAnswered();
  };
  return (
    <Dialog title={title} onClose={props.onNo}>
      <p>{text}</p>
      <div class="actions">
        <TextButton class="primary" label="Cancel" onClick={props.onNo} />
        <TextButton label={action} onClick={agree} />
      </div>
    </Dialog>
  );
}

/** Returns the first items of a long list and the player's own, and a button that shows them all. */
export function useShortList<T>(
  items: readonly T[],
  length: number,
  isOwn: (item: T) => boolean,
): [shown: readonly T[], toggle: JSX.Element | null] {
  const [showsAll, setShowsAll] = useState(false);
  const short = items.filter((item, index) => index < length || isOwn(item));
  if (short.length === items.length) return [items, null];
  const label = showsAll ? 'Show fewer' : `Show all ${items.length}`;
  return [
    showsAll ? items : short,
    <TextButton key="toggle" class="small" label={label} onClick={() => setShowsAll(!showsAll)} />,
  ];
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

/** Says why something failed, next to what was pressed. */
export function Failure({ text }: { text?: string }): JSX.Element | null {
  return text ? (
    <p class="failure" role="alert">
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
