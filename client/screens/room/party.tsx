import type { JSX } from 'preact';
import type { Playlist } from '../../../shared/net/messages.ts';
import type { RoomContext } from './stay.ts';

export const nextTitle = ({ modes }: RoomContext, { next }: Playlist): string =>
  modes.find(({ name }) => name === next)?.title ?? next;

/** The playlist's running score. Equal points share a place. */
export function CupTable({
  context: { room, me },
  playlist: { played, table },
}: {
  context: RoomContext;
  playlist: Playlist;
}): JSX.Element | null {
  const rows = table.flatMap((row) => {
    const name = room.members.find(({ id }) => id === row.member)?.name;
    return name === undefined ? [] : [{ ...row, name }];
  });
  if (rows.length === 0) return null;
  return (
    <table class="party">
      <caption>Party score after {played === 1 ? 'one match' : `${played} matches`}</caption>
      <tbody>
        {rows.map(({ member, name, points, gained }) => (
          <tr key={member} class={member === me?.id ? 'own' : undefined}>
            <td>{rows.findIndex((row) => row.points === points) + 1}</td>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>+{gained}</td>
            <td>{points}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
