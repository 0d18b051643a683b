import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';
import { keepUnsent, type TextBox, unsentText } from '../storage/unsent.ts';

/** Returns a function that renders the component again, for state that lives outside Preact, such as a session. */
export function useRedraw(): () => void {
  const [, count] = useReducer((times: number, _: undefined) => times + 1, 0);
  return () => count(undefined);
}

/** The text of a box, which outlasts the box and a reload of the page. */
export function useUnsentText(box: TextBox): [string, (text: string) => void] {
  const redraw = useRedraw();
  const setText = (text: string): void => {
    keepUnsent(box, text);
    redraw();
  };
  return [unsentText(box), setText];
}

/** Listens on the window for as long as the component lives. */
export function useWindowEvent<E extends Event>(
  type: string,
  handle: (event: E) => void,
  capture = false,
): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listener = (event: Event): void => latest.current(event as E);
    addEventListener(type, listener, capture);
    return () => removeEventListener(type, listener, capture);
  }, [type, capture]);
}

/** Calls `run` once `key` has stayed the same for this long. */
export function useTimeout(run: () => void, ms: number, key?: unknown): void {
  useEffect(() => {
    const timer = setTimeout(run, ms);
    return () => clearTimeout(timer);
  }, [key]);
}

const BUTTON_DELAY_MS = 700;

/** It is false at first, since a thumb that was still playing must not press a button that has just appeared under it. */
export function useIsReady(): boolean {
  const [isReady, setReady] = useState(false);
  useTimeout(() => setReady(true), BUTTON_DELAY_MS);
  return isReady;
}

/** Calls `start` once the canvas exists, and aborts its signal when `key` changes or the component goes. */
export function useCanvas<T>(
  start: (canvas: HTMLCanvasElement, signal: AbortSignal) => T,
  key?: unknown,
): [RefObject<HTMLCanvasElement | null>, T | undefined] {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [started, setStarted] = useState<T>();
  useLayoutEffect(() => {
    const running = new AbortController();
    setStarted(start(canvas.current as HTMLCanvasElement, running.signal));
    return () => running.abort();
  }, [key]);
  return [canvas, started];
}

export interface Fetched<T> {
  readonly value?: T;
  readonly error?: string;
}

/** Fetches at once, and again at this interval for as long as `repeat` says. A failure keeps the last value. */
export function useFetched<T>(
  ask: () => Promise<T>,
  everyMs: number,
  repeat: 'until-answered' | 'always',
): Fetched<T> {
  const [fetched, setFetched] = useState<Fetched<T>>({});
  useEffect(() => {
    const refresh = async (): Promise<void> => {
      try {
        setFetched({ value: await ask() });
        if (repeat === 'until-answered') clearInterval(timer);
      } catch (error) {
        setFetched(({ value }) => ({ value, error: (error as Error).message }));
      }
    };
    const timer = setInterval(() => document.hidden || refresh(), everyMs);
    refresh();
    return () => clearInterval(timer);
  }, [ask, everyMs, repeat]);
  return fetched;
}
