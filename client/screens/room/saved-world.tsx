// What the lobby and the menu say of a world that is saved, and the ways to download, load and replace one.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_FILE_BYTES, MIB } from '../../../shared/engine/maps/map.ts';
import type { SavedWorld } from '../../../shared/engine/net/protocol.ts';
import { WORLD_KEPT_DAYS } from '../../../shared/engine/net/room-code.ts';
import { fetchWorld, openWorldFile, WORLD_EXTENSION } from '../../net/worlds.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { download, useFilePicker } from '../../ui/files.tsx';
import { chosenWorld, useRoom } from './context.ts';
import { useHostAction } from './host-actions.ts';

const KEPT = `The server keeps it for at least ${WORLD_KEPT_DAYS} days after it was last played, and your home page lists it.`;
const UNSAVED = 'The server cannot save this world just now. It keeps trying.';

/** Chooses a world that the room has saved on another map, or with other options. */
function OtherWorld({ world: { mode, map, options } }: { world: SavedWorld }): JSX.Element {
  const { modes, send } = useRoom();
  const info = modes.find(({ name }) => name === mode);
  const name = info?.maps.find(({ id }) => id === map)?.name ?? 'world';
  const labels = info?.options.flatMap(
    ({ key, choices }) => choices.find(({ value }) => value === options[key])?.label ?? [],
  );
  const choose = (): unknown => send({ type: 'configure', mode, map, options });
  return (
    <TextButton class="small" label={[`Saved ${name}`, ...(labels ?? [])].join(' · ')} onClick={choose} />
  );
}

export function SavedWorldPanel(): JSX.Element {
  const { room, isHost } = useRoom();
  const [activity, setActivity] = useState<string>();
  const [error, setError] = useState<string>();
  const act = useHostAction();
  const world = chosenWorld(room);
  const isLobby = room.phase === 'lobby';
  const canChoose = isHost && isLobby;

  async function run(what: string, errorPrefix: string, job: () => Promise<void>): Promise<void> {
    setError(undefined);
    setActivity(what);
    await job().catch(({ message }: Error) => setError(errorPrefix + message));
    setActivity(undefined);
  }
  const save = ({ id }: SavedWorld): unknown =>
    run('Fetching the world…', '', async () =>
      download(await fetchWorld(id), `${room.map.name}-${room.code}${WORLD_EXTENSION}`),
    );
  const [picker, pick] = useFilePicker(
    ([file]) => file && run(`Reading ${file.name}…`, `${file.name}: `, () => openWorldFile(file)),
    'World file',
  );
  const button = (label: string, onClick: () => unknown): JSX.Element => (
    <TextButton class="small" disabled={!!activity} {...{ label, onClick }} />
  );
  const headline = world && isLobby ? 'Start continues the saved world.' : 'This world is saved as you play.';

  return (
    <section class="saved-world" aria-label="Saved world">
      {room.persistent && (
        <p>
          <b>{room.unsaved ? UNSAVED : headline}</b> <span class="note">{KEPT}</span>
        </p>
      )}
      <div class="actions tight">
        {world && button('Download', () => save(world))}
        {canChoose && world && button('New world', () => act('replace'))}
        {canChoose && room.persistent && button('Load a world', pick)}
        {canChoose &&
          room.savedWorlds.map((each) => each !== world && <OtherWorld key={each.id} world={each} />)}
      </div>
      {picker}
      <p class="note" role="status">
        {activity ??
          (canChoose &&
            room.persistent &&
            `A downloaded world of up to ${MAX_FILE_BYTES / MIB} MiB loads into a new room.`)}
      </p>
      {error && <p role="alert">{error}</p>}
    </section>
  );
}
