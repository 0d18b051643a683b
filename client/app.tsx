// The router: the address after `#` chooses the page.

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ModeInfo } from '../shared/engine/mode/mode.ts';
import { fetchModes } from './net/api.ts';
import { ROLE_CHANGED, roleIn } from './net/phone-role.ts';
import { createRoom } from './net/tokens.ts';
import { Home } from './screens/home/home.tsx';
import { prefersReducedMotion, SETTINGS_CHANGED } from './storage/settings.ts';
import { TextButton } from './ui/buttons.tsx';
import { type Fetched, useFetched, useRedraw, useWindowEvent } from './ui/hooks.ts';
import { lazyComponent, MessageScreen } from './ui/layout.tsx';

const RETRY_MS = 3000;

const Room = lazyComponent(async () => (await import('./screens/room/room.tsx')).Room);
const Controller = lazyComponent(
  async () => (await import('./screens/controller/controller.tsx')).Controller,
);
const ReplayPage = lazyComponent(async () => (await import('./screens/replay/replay.tsx')).ReplayPage);
const EditorPage = lazyComponent(async () => (await import('./editor/page.tsx')).EditorPage);
const LessonPage = lazyComponent(async () => (await import('./screens/lesson/lesson.tsx')).LessonPage);
const GalleryPage = lazyComponent(async () => (await import('./screens/gallery/gallery.tsx')).GalleryPage);
const RecordsPage = lazyComponent(async () => (await import('./screens/records/records.tsx')).RecordsPage);

/** A link that opens a new room. `#map/ID` has a published map, and `#race/REPLAY/SEAT` a ghost to race. */
function RoomLink({ failure, create }: { failure: string; create(): Promise<string> }): JSX.Element | null {
  const [error, setError] = useState<string>();
  const open = (): void => {
    setError(undefined);
    create().then(
      // Without `replace`, the browser's Back button would lead to the link again, and so to yet another room.
      (address) => location.replace(address),
      ({ message }: Error) => setError(message),
    );
  };
  useEffect(open, []);
  if (!error) return null;
  return (
    <MessageScreen title={failure} text={error}>
      <TextButton class="primary" label="Try again" onClick={open} />
    </MessageScreen>
  );
}

const openRace = async (replay: string, seat: number, query: string): Promise<string> =>
  (await import('./screens/leaderboard/race.tsx')).openRace({
    replay,
    seat,
    name: new URLSearchParams(query).get('name') ?? undefined,
  });

/** An invitation is `#CODE`. What follows the code is ignored, since chat programs add full stops to links. */
function pageAt(hash: string, { value: modes = [], error }: Fetched<ModeInfo[]>): JSX.Element {
  const [, name, id = '', room] = /^#([\w-]{1,32})(?:\/(\w+))?(?:\/(\w+))?/.exec(hash) ?? [];
  const query = hash.split('?')[1] ?? '';
  if (name === 'replay') return <ReplayPage id={id} query={query} />;
  if (name === 'lesson') return <LessonPage key={id} mode={id} room={room} />;
  if (name === 'editor') return <EditorPage listed={id} />;
  if (name === 'gallery') return <GalleryPage modes={modes} />;
  if (name === 'map')
    return (
      <RoomLink key={hash} failure="Cannot open this map" create={() => createRoom({ map: id }, false)} />
    );
  if (name === 'race')
    return (
      <RoomLink
        key={hash}
        failure="Cannot start this race"
        create={() => openRace(id, Number(room), query)}
      />
    );
  if (name === 'profile' || name === 'records') return <RecordsPage modes={modes} />;
  if (!name) return <Home modes={modes} error={error} />;
  const role = roleIn(name, id);
  if (role === 'screen') return <Room key={name} code={name} modes={modes} />;
  return <Controller key={name} code={name} modes={modes} isUndecided={role === 'undecided'} />;
}

export function App(): JSX.Element {
  const redraw = useRedraw();
  useWindowEvent('hashchange', redraw);
  useWindowEvent(SETTINGS_CHANGED, redraw);
  useWindowEvent(ROLE_CHANGED, redraw);
  const modes = useFetched(fetchModes, RETRY_MS, 'until-answered');
  return (
    <main class={prefersReducedMotion() ? 'reduced-motion' : undefined}>{pageAt(location.hash, modes)}</main>
  );
}
