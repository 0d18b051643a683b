// The profile: the one page about the player, with their best times and latest matches on this server.
import './records.css';
import './profile.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { BestTime } from '../../../shared/engine/net/protocol.ts';
import { formatTime } from '../../../shared/engine/world/units.ts';
import { fetchRecords } from '../../net/best-times.ts';
import { consent } from '../../net/leaderboards.ts';
import { usePublicLists } from '../../net/public-lists.ts';
import { Icon, IconLink, TextLink } from '../../ui/buttons.tsx';
import { CardImage } from '../../ui/fields.tsx';
import { useFetched } from '../../ui/hooks.ts';
import { Heading, Toast } from '../../ui/layout.tsx';
import { verdictLabel } from '../../ui/result.tsx';
import { OwnRuns } from '../leaderboard/own-runs.tsx';
import { GuestActions } from './guest.tsx';
import { matchLine, optionsLine, ownLine } from './lines.ts';
import { Appearance, Progress } from './profile.tsx';

const RETRY_MS = 3000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

interface EntryProps {
  readonly entry: BestTime;
  readonly mode: ModeInfo | undefined;
  readonly lines: readonly string[];
  readonly summary: string;
}

function Entry({ entry, mode, lines, summary }: EntryProps): JSX.Element {
  const title = `${mode?.title ?? entry.mode}: ${entry.map.name}`;
  return (
    <li>
      <CardImage mode={entry.mode} />
      <div>
        <b>{title}</b>
        {lines.map((line) => (
          <span key={line}>{line}</span>
        ))}
        <small>{WHEN.format(new Date(entry.endedAt))}</small>
      </div>
      <strong>{summary}</strong>
      {entry.replay ? (
        <a class="button round" href={`#replay/${entry.replay}`} aria-label={`Watch ${title}`} title="Watch">
          <Icon name="play" />
        </a>
      ) : (
        <small class="gone">No replay</small>
      )}
    </li>
  );
}

const byLevel = (a: BestTime, b: BestTime): number =>
  a.mode.localeCompare(b.mode) || a.map.name.localeCompare(b.map.name);

function Records({ modes }: { modes: readonly ModeInfo[] }): JSX.Element {
  const { value, error } = useFetched(fetchRecords, RETRY_MS, 'until-answered');
  const modeOf = ({ mode }: BestTime): ModeInfo | undefined => modes.find(({ name }) => name === mode);
  const item = (entry: BestTime, summary: string, ...lines: string[]): JSX.Element => (
    <Entry key={entry} mode={modeOf(entry)} {...{ entry, summary, lines }} />
  );
  const hasLists = usePublicLists();
  const bestTimes = [...(value?.bestTimes ?? [])].sort(byLevel);
  return (
    <>
      <Progress modes={modes} bestTimes={bestTimes} />
      {hasLists && <OwnRuns modes={modes} bestTimes={bestTimes} />}
      <section class="paper" aria-label="Best times">
        <h2>Best times</h2>
        {value?.bestTimes.length === 0 && (
          <p class="note">Clear a cave or finish a course, and your time appears here.</p>
        )}
        <ul>
          {bestTimes.map((best) => item(best, formatTime(best.ticks), optionsLine(best, modeOf(best))))}
        </ul>
      </section>
      <section class="paper" aria-label="Latest matches">
        <h2>Latest matches</h2>
        {value?.history.length === 0 && (
          <p class="note">Play a match, and it appears here with its replay.</p>
        )}
        <ul>
          {value?.history.map((match) =>
            item(match, verdictLabel(match.row), ownLine(match), matchLine(match)),
          )}
        </ul>
      </section>
      <Toast text={error} />
    </>
  );
}

export function RecordsPage({ modes }: { modes: readonly ModeInfo[] }): JSX.Element {
  // A new key makes all that comes from the server be fetched again.
  const [changes, setChanges] = useState(0);
  const startAfresh = (): void => {
    // An erased guest, or another one, has not agreed to be listed.
    consent.set({ listsNewRuns: null });
    setChanges((count) => count + 1);
  };
  return (
    <div class="screen records">
      <header>
        <IconLink icon="back" label="Home" href="./" />
        <Heading text="Profile" />
        <TextLink label="Open a replay" href="#replay" />
      </header>
      <Appearance>
        <GuestActions onChange={startAfresh} />
      </Appearance>
      <Records key={changes} modes={modes} />
      <footer>
        There are no accounts. If you clear this browser’s data, only your private link can bring this back.
      </footer>
    </div>
  );
}
