// The screen after a match, and after the cup's last match.
import './results.css';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Result, ResultRow } from '../../../shared/engine/mode/result.ts';
import { type Cup, type CupRow, isCupOver } from '../../../shared/engine/net/protocol.ts';
import { playUiSound, UI_SOUNDS } from '../../audio/sound.ts';
import { listNames } from '../../net/notices.ts';
import { toWorld } from '../../render/camera.ts';
import { burst } from '../../render/effects.ts';
import { COLOURS } from '../../render/palette.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { Viewport } from '../../render/viewport.ts';
import { stopStrayClick, TextButton, TextLink } from '../../ui/buttons.tsx';
import { useIsReady } from '../../ui/hooks.ts';
import { Heading, lazyComponent } from '../../ui/layout.tsx';
import { headline, ordinal, ResultTable, VERDICTS_TO_PLAYER } from '../../ui/result.tsx';
import { Chat } from './chat.tsx';
import { isSeated, useRoom } from './context.ts';
import { CupCountdown, HoldButton, nextTitle } from './cup.tsx';
import { useHostAction } from './host-actions.ts';
import { NamePrompt } from './name-prompt.tsx';
import { ModePanel } from './setup.tsx';
import { cupHeadline, Podium, rankedRows, Standings } from './standings.tsx';
import { StepUp } from './step-up.tsx';
import { Turn } from './turn.tsx';

const Ranking = lazyComponent(async () => (await import('../leaderboard/ranking.tsx')).Ranking);

/** Players on one screen who fared differently are named. */
function verdictOf(rows: readonly ResultRow[]): string {
  const stayed = rows.filter(({ left }) => !left);
  if (stayed.length === 0) return rows.length > 0 ? 'You left this match' : 'You were watching';
  if (stayed.every(({ outcome }) => outcome === stayed[0].outcome))
    return VERDICTS_TO_PLAYER[stayed[0].outcome];
  const best = stayed.some(({ outcome }) => outcome === 'won') ? 'won' : 'drew';
  return `${listNames(stayed.flatMap(({ name, outcome }) => (outcome === best ? name : [])))} ${best}`;
}

function cupVerdict(cup: Cup, rows: readonly CupRow[]): string {
  const places = listNames(
    rows.map(({ place }) => ordinal(place)),
    rows.length,
  );
  return places ? `You came ${places} of ${rankedRows(cup).length}` : 'You were watching';
}

function throwConfetti(viewport: Viewport): void {
  const { width, height, camera } = viewport;
  const tiles = Math.max(width, height) / (camera.scale || 1);
  const colours = [COLOURS.gold, COLOURS.berry, COLOURS.water, COLOURS.paper, COLOURS.moss];
  const middle = toWorld(viewport, { x: width / 2, y: height / 2 });
  burst(viewport, middle, { colours, count: 180, reach: tiles * 0.6, size: tiles / 80, seconds: 2.6 });
}

/** Who plays next and when, and the buttons that lead on. */
function WhatNext({
  replay,
  seat,
  hasWon,
}: {
  replay?: string;
  seat?: number;
  hasWon: boolean;
}): JSX.Element {
  const context = useRoom();
  const { room, me, isHost, hasCompany, hostName, open, leave } = context;
  const cup = room.playlist;
  const isCupOn = cup && !isCupOver(cup);
  const act = useHostAction();
  const hasTeams = room.members.some(({ team }) => team > 0);
  const startLabel = isCupOn
    ? `Next: ${nextTitle(context, cup)}`
    : room.queue.length > 0
      ? 'Next match'
      : 'Rematch';
  return (
    <>
      {(hasCompany || isCupOn || !isSeated(me)) && (
        <Turn>
          <TextButton class="small" label={hasTeams ? 'Teams' : 'Players'} onClick={() => open('players')} />
        </Turn>
      )}
      {isCupOn && (
        <div class="row">
          <CupCountdown cup={cup} />
          {isHost && <HoldButton cup={cup} />}
        </div>
      )}
      {!isCupOn && !isHost && (
        <p class="note">
          Waiting for {hostName} to start {cup ? 'a new cup' : 'the next match'}
        </p>
      )}
      {hasWon && !hasCompany && !cup && <StepUp />}
      <div class="actions tight">
        {isHost && (
          <>
            <TextButton
              class="primary"
              label={cup && !isCupOn ? 'New cup' : startLabel}
              onClick={() => act('start')}
            />
            <TextButton label="Lobby" onClick={() => act('lobby')} />
          </>
        )}
        {replay && (
          // In a tab of its own, so that this one keeps its place in the room.
          <a
            class="button"
            aria-label="Watch replay"
            href={`#replay/${replay}`}
            target="_blank"
            rel="noopener"
          >
            <span class="replay-label">
              <span>Watch </span>replay
            </span>
          </a>
        )}
        {replay && (
          <TextLink
            label="Clip"
            title="Save a highlight as a video"
            href={`#replay/${replay}?clip${seat === undefined ? '' : `&follow=${seat}`}`}
            target="_blank"
            rel="noopener"
          />
        )}
        <TextButton label="Leave" onClick={leave} />
      </div>
    </>
  );
}

export function Results({ result, renderer }: { result: Result; renderer: Renderer }): JSX.Element {
  const { room, me, locals, hasCompany, isOwn: isLocal } = useRoom();
  const { active, viewport } = renderer;
  const cup = room.playlist;
  const finishedCup = cup && isCupOver(cup) ? cup : null;
  const isOwn = ({ member }: { member: number }): boolean => isLocal(member);
  // Leavers come last, so someone who left and came back gets the row with which they finished.
  const rows = locals.flatMap(({ id }) => result.ranking.find(({ member }) => member === id) ?? []);
  const row = result.ranking.find(isOwn);
  const cupRows = finishedCup ? rankedRows(finishedCup).filter(isOwn) : [];
  const cupPlace = cupRows[0]?.place;
  const hasWon = finishedCup ? cupPlace === 1 : row?.outcome === 'won';
  const isReady = useIsReady();
  const hasBoard = useMemo(() => !!room.leaderboard, []);
  useEffect(() => {
    playUiSound(hasWon ? UI_SOUNDS.win : UI_SOUNDS.end);
    if (hasWon) throwConfetti(viewport);
  }, []);
  // It runs before the mode's panel is drawn, so that the panel shows what was kept.
  useMemo(() => {
    if (row && !row.left && active) active.view.onResult?.(row, active.frame);
  }, [active]);

  return (
    <div class="screen centred" onClickCapture={stopStrayClick}>
      <section class={`paper results${cup ? ' with-cup' : ''}`} aria-label="Results">
        <header>
          <p class={hasWon ? 'verdict won' : 'verdict'} hidden={me?.bigScreen && !row}>
            {finishedCup ? cupVerdict(finishedCup, cupRows) : verdictOf(rows)}
          </p>
          <Heading text={finishedCup ? cupHeadline(finishedCup) : headline(result)} />
          {result.detail && !finishedCup && <p>{result.detail}</p>}
        </header>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard needs the focus here to scroll it. */}
        <section class="scores" aria-label="Scores" tabIndex={0}>
          {active && !cup && hasBoard && (
            <fieldset aria-label="Ranking" disabled={!isReady}>
              <Ranking result={result} row={row} />
            </fieldset>
          )}
          {finishedCup && (
            <div>
              <Podium cup={finishedCup} />
              <Standings cup={finishedCup} />
            </div>
          )}
          <div>
            {finishedCup && <p class="note">{`Last match: ${headline(result)} · ${verdictOf(rows)}`}</p>}
            <ResultTable result={result} isOwn={isOwn} />
          </div>
          {cup && !finishedCup && <Standings cup={cup} />}
          {active && !cup && (
            <fieldset aria-label="Maps" disabled={!isReady}>
              <ModePanel frame={active.frame} />
            </fieldset>
          )}
        </section>
        <footer>
          {hasCompany && (
            <div>
              <NamePrompt />
              <Chat />
            </div>
          )}
          <fieldset class="next" aria-label="What next" disabled={!isReady}>
            <WhatNext replay={result.replay} seat={row?.seat} hasWon={hasWon} />
          </fieldset>
        </footer>
      </section>
    </div>
  );
}
