// Whether this server has public lists: the gallery, the leaderboards and the list of rooms.
import { useEffect, useState } from 'preact/hooks';
import { callApi } from './api.ts';

const RETRY_MS = 3000;

let answer: boolean | undefined;
let asking: Promise<boolean | undefined> | undefined;

/** The server is asked once. If it does not answer, this resolves to undefined, and the next call asks again. */
export function hasPublicLists(): Promise<boolean | undefined> {
  asking ??= callApi<{ publicLists: boolean }>('server').then(
    ({ publicLists }) => {
      answer = publicLists;
      return publicLists;
    },
    () => {
      asking = undefined;
      return undefined;
    },
  );
  return asking;
}

/** It is undefined until the server has answered, so that the page never offers a list and then takes it away. */
export function usePublicLists(): boolean | undefined {
  const [isOn, setOn] = useState(answer);
  useEffect(() => {
    if (isOn !== undefined) return;
    const ask = (): unknown => hasPublicLists().then(setOn);
    const timer = setInterval(ask, RETRY_MS);
    ask();
    return () => clearInterval(timer);
  }, [isOn]);
  return isOn;
}
