import type { JSX } from 'preact';
import { all } from '../../../shared/world/entities.ts';
import { SEAT } from '../../../shared/world/seats.ts';
import { nameOf } from '../../render/frame.ts';
import { Emblem } from '../../render/kit/hud.tsx';
import { identityOf } from '../../render/kit/identity.ts';
import type { ActiveScene } from '../../render/projector.ts';

/** With more seats than this, only emblems and scores fit. */
const MAX_NAMED_SEATS = 4;

export function Scoreboard({ active: { view, frame } }: { active: ActiveScene }): JSX.Element | null {
  const { confirmed, members } = frame;
  if (view.hasScoreboard?.(confirmed) === false) return null;
  const seats = [...all(confirmed, SEAT)].sort((a, b) => a.team - b.team || a.id - b.id);
  return (
    <ul class={seats.length > MAX_NAMED_SEATS ? 'scoreboard crowded' : 'scoreboard'} aria-label="Scores">
      {seats.map(({ id, score }) => {
        const isAway = members.some(({ seat, away }) => seat === id && away);
        return (
          <li
            key={id}
            class={`chip${id === frame.seat ? ' own' : ''}${isAway ? ' away' : ''}`}
            title={nameOf(frame, id)}
          >
            <Emblem of={identityOf(confirmed, id)} />
            <span class="name">{nameOf(frame, id)}</span>
            <b key={score}>{view.formatScore?.(score, confirmed, id) ?? score}</b>
          </li>
        );
      })}
    </ul>
  );
}
