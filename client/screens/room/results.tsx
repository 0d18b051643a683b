// The screen after a match, and the cup's running score.
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Result } from '../../../shared/engine/mode/result.ts';
import type { Cup } from '../../../shared/engine/net/protocol.ts';
import { playUiSound, UI_SOUNDS } from '../../audio/sound.ts';
import { toWorld } from '../../render/camera.ts';
import { burst } from '../../render/effects.ts';
import { Emblem } from '../../render/hud.tsx';
import { COLOURS, type Identity } from '../../render/palette.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { Viewport } from '../../render/viewport.ts';
import { TextButton, TextLink } from '../../ui/buttons.tsx';
import { useTimeout } from '../../ui/hooks.ts';
import { Heading } from '../../ui/layout.tsx';
import { headline, ResultTable } from '../../ui/result.tsx';
import { Chat } from './chat.tsx';
import { useRoom } from './context.ts';
import { ModePanel } from './setup.tsx';
import { NextUploaded } from './upload.tsx';

/** A thumb that was still playing must not press a button that has just appeared under it. */
const BUTTON_DELAY_MS = 700;

export function PlayerName({ identity, name }: { identity: Identity; name: string }): JSX.Element {
  return (
    <>
      <span class="badge">
        <Emblem of={identity} />
      </span>
      <b>
        <bdi>{name}</bdi>
      </b>
    </>
  );
}

/** Members with equal points share a place. */
export function CupTable({ playlist: { played, table } }: { playlist: Cup }): JSX.Element | null {
  const { room, me } = useRoom();
  const rows = table.flatMap((row) => {
    const name = room.members.find(({ id }) => id === row.member)?.name;
    return name === undefined ? [] : [{ ...row, name }];
  });
  if (rows.length === 0) return null;
  return (
    <table class="cup">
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

function throwConfetti(viewport: Viewport): void {
  const { width, height, camera } = viewport;
  const tiles = Math.max(width, height) / (camera.scale || 1);
  const colours = [COLOURS.gold, COLOURS.berry, COLOURS.water, COLOURS.paper, COLOURS.moss];
  const middle = toWorld(viewport, { x: width / 2, y: height / 2 });
  burst(viewport, middle, { colours, count: 180, reach: tiles * 0.6, size: tiles / 80, seconds: 2.6 });
}

export function Results({ result, renderer }: { result: Result; renderer: Renderer }): JSX.Element {
  const { room, modes, me, isHost, hostName, send, leave } = useRoom();
  const { playlist } = room;
  const next = playlist && (modes.find(({ name }) => name === playlist.next)?.title ?? playlist.next);
  const { active, viewport } = renderer;
  const [isReady, setReady] = useState(false);
  useEffect(() => {
    const hasWon = me !== undefined && result.winners.includes(me.seat);
    playUiSound(hasWon ? UI_SOUNDS.win : UI_SOUNDS.end);
    if (hasWon) throwConfetti(viewport);
  }, []);
  // It runs before the mode's panel is drawn, so that the panel shows what was kept.
  useMemo(() => {
    const row = result.ranking.find(({ member, left }) => member === me?.id && !left);
    if (row && active) active.view.onResult?.(row, active.frame);
  }, [active]);
  useTimeout(() => setReady(true), BUTTON_DELAY_MS);
  return (
    <div class="screen centred">
      <section class="paper results" aria-label="Results">
        <Heading text={headline(result)} />
        {result.detail && <p>{result.detail}</p>}
        <ResultTable result={result} isOwn={({ member }) => member === me?.id} />
        {playlist && <CupTable playlist={playlist} />}
        <fieldset class="next" aria-label="What next" disabled={!isReady}>
          {active && !playlist && <ModePanel frame={active.frame} />}
          {!isHost && (
            <p class="note">
              Waiting for {hostName} to start {next ?? 'the next match'}
            </p>
          )}
          <div class="actions">
            {isHost && (
              <>
                <TextButton
                  class="primary"
                  label={playlist ? `Next: ${next}` : 'Rematch'}
                  onClick={() => send({ type: 'start' })}
                />
                {!playlist && <NextUploaded />}
                <TextButton label="Lobby" onClick={() => send({ type: 'lobby' })} />
              </>
            )}
            {result.replay && (
              // In a tab of its own, so that this one keeps its place in the room.
              <TextLink label="Replay" href={`#replay/${result.replay}`} target="_blank" rel="noopener" />
            )}
            <TextButton label="Leave" onClick={leave} />
          </div>
        </fieldset>
        {room.members.some((member) => !member.bot && member !== me) && <Chat />}
      </section>
    </div>
  );
}

export { headline };
