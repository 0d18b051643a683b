import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Result } from '../../../shared/net/messages.ts';
import { CUES } from '../../audio/cues.ts';
import { chime } from '../../audio/sound.ts';
import { toWorld } from '../../render/kit/camera.ts';
import { burst } from '../../render/kit/effects.ts';
import { Emblem } from '../../render/kit/hud.tsx';
import { seatIdentity, teamIdentity } from '../../render/kit/identity.ts';
import { COLOURS } from '../../render/kit/palette.ts';
import type { Stage } from '../../render/kit/stage.ts';
import type { Projector } from '../../render/projector.ts';
import { Heading } from '../parts/fields.tsx';
import { Chat } from './chat.tsx';
import { ModePanel } from './mode-panel.tsx';
import { nextTitle, PartyTable } from './party.tsx';
import { hostName, leave, type Stay } from './stay.ts';
import { NextUploaded } from './upload.tsx';

/** A thumb that was still playing must not press a button that has just appeared under it. */
const ARMING_MS = 700;

export function headline({ title, winners, ranking }: Result): string {
  const best = ranking.filter(({ seat }) => winners.includes(seat));
  if (title) return title;
  if (best.length === 0) return 'Nobody wins';
  if (best.every(({ team }) => team > 0 && team === best[0].team))
    return `Team ${teamIdentity(best[0].team).name} wins!`;
  return best.length === 1 ? `${best[0].name} wins!` : 'A draw';
}

function throwConfetti(stage: Stage): void {
  const { width, height, camera } = stage;
  const tiles = Math.max(width, height) / (camera.scale || 1);
  const colours = [COLOURS.gold, COLOURS.berry, COLOURS.water, COLOURS.paper, COLOURS.moss];
  const middle = toWorld(stage, { x: width / 2, y: height / 2 });
  burst(stage, middle, { colours, count: 180, reach: tiles * 0.6, size: tiles / 80, seconds: 2.6 });
}

export function Results({
  stay,
  result,
  projector,
}: {
  stay: Stay;
  result: Result;
  projector: Projector;
}): JSX.Element {
  const { me, isHost, send, visit } = stay;
  const { playlist } = stay.room;
  const { showing, stage } = projector;
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const hasWon = me !== undefined && result.winners.includes(me.seat);
    chime(hasWon ? CUES.win : CUES.end);
    if (hasWon) throwConfetti(stage);
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="screen centred">
      <section class="paper results" aria-label="Results">
        <Heading text={headline(result)} />
        {result.detail && <p>{result.detail}</p>}
        <ol class="members">
          {result.ranking.map(({ seat, name, team, score }) => (
            <li key={seat} class={result.winners.includes(seat) ? 'winner' : undefined}>
              <span class="badge">
                <Emblem of={team ? teamIdentity(team) : seatIdentity(seat)} />
              </span>
              <b>
                <bdi>{name}</bdi>
              </b>
              <small>{seat === me?.seat && 'you'}</small>
              <strong>{showing?.view.formatScore?.(score, showing.frame.confirmed, seat) ?? score}</strong>
            </li>
          ))}
        </ol>
        {playlist && <PartyTable stay={stay} playlist={playlist} />}
        <fieldset class="next" aria-label="What next" disabled={!isArmed}>
          {showing && !playlist && <ModePanel stay={stay} frame={showing.frame} />}
          {!isHost && (
            <p class="note">
              Waiting for {hostName(stay)} to start {playlist ? nextTitle(stay, playlist) : 'the next match'}
            </p>
          )}
          <div class="actions">
            {isHost && (
              <>
                <button type="button" class="primary" onClick={() => send({ type: 'start' })}>
                  {playlist ? `Next: ${nextTitle(stay, playlist)}` : 'Rematch'}
                </button>
                {!playlist && <NextUploaded stay={stay} />}
                <button type="button" onClick={() => send({ type: 'lobby' })}>
                  Lobby
                </button>
              </>
            )}
            {result.replay && (
              // In a tab of its own, so that this one keeps its place in the room.
              <a class="button" href={`#replay/${result.replay}`} target="_blank" rel="noopener">
                Replay
              </a>
            )}
            <button type="button" onClick={() => leave(stay)}>
              Leave
            </button>
          </div>
        </fieldset>
        {stay.room.members.some((member) => !member.bot && member !== me) && <Chat visit={visit} />}
      </section>
    </div>
  );
}
