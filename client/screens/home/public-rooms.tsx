import type { JSX } from 'preact';
import type { ModeInfo } from '../../../shared/modes/catalogue.ts';
import { fetchPublicRooms } from '../../net/api.ts';
import { useFetched } from '../parts/hooks.ts';

const REFRESH_MS = 5000;

export function PublicRooms({ modes }: { modes: readonly ModeInfo[] }): JSX.Element | null {
  const { value: rooms = [] } = useFetched(fetchPublicRooms, REFRESH_MS, 'always');
  if (rooms.length === 0) return null;
  return (
    <section class="public-rooms" aria-label="Public rooms">
      {rooms.map(({ code, mode, phase, map, players, seats }) => (
        <a class="button" key={code} href={`#${code}`}>
          Join {modes.find(({ name }) => name === mode)?.title ?? mode}
          <small>
            {map} · {players}/{seats} · {phase === 'lobby' ? 'waiting' : 'playing'}
          </small>
        </a>
      ))}
    </section>
  );
}
