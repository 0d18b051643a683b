// This browser's best times and latest matches on this server.
import './records.css';
import type { JSX } from 'preact';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { BestTime, HistoryEntry, Records } from '../../../shared/engine/net/protocol.ts';
import { formatTime } from '../../../shared/engine/world/units.ts';
import { callApi } from '../../net/api.ts';
import { guestSecret } from '../../net/tokens.ts';
import { Icon, IconLink, TextLink } from '../../ui/buttons.tsx';
import { CardImage } from '../../ui/fields.tsx';
import { useFetched } from '../../ui/hooks.ts';
import { Heading, Toast } from '../../ui/layout.tsx';
import { headline } from '../room/results.tsx';

const RETRY_MS = 3000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const fetchRecords = (): Promise<Records> => callApi('records', { headers: { 'x-guest': guestSecret() } });

function Entry(props: { entry: BestTime; mode?: ModeInfo; detail: string; summary: string }): JSX.Element {
  const { entry, mode, detail, summary } = props;
  const title = `${mode?.title ?? entry.mode}: ${entry.map.name}`;
  return (
    <li>
      <CardImage mode={entry.mode} />
      <div>
        <b>{title}</b>
        <small>{detail}</small>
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

/** A time is compared only with those that had the same options, so the options are shown. */
function optionsOf({ options }: BestTime, mode: ModeInfo | undefined): string {
  const labelOf = ([key, value]: [string, string]): string =>
    mode?.options.find((option) => option.key === key)?.choices.find((choice) => choice.value === value)
      ?.label ?? value;
  return Object.entries(options).map(labelOf).join(' · ');
}

function outcomeLabel({ result: { winners, ranking }, seat }: HistoryEntry): string {
  if (winners.includes(seat)) return 'Won';
  return winners.length === 0 && ranking.some(({ team }) => team > 0) ? 'Drew' : 'Lost';
}

const byLevel = (a: BestTime, b: BestTime): number =>
  a.mode.localeCompare(b.mode) || a.map.name.localeCompare(b.map.name);

export function RecordsPage({ modes }: { modes: readonly ModeInfo[] }): JSX.Element {
  const { value, error } = useFetched(fetchRecords, RETRY_MS, 'until-answered');
  const modeOf = ({ mode }: BestTime): ModeInfo | undefined => modes.find(({ name }) => name === mode);
  const row = (entry: BestTime, detail: string, summary: string): JSX.Element => (
    <Entry key={entry} mode={modeOf(entry)} {...{ entry, detail, summary }} />
  );
  const bestTimes = [...(value?.bestTimes ?? [])].sort(byLevel);
  return (
    <div class="screen records">
      <header>
        <IconLink icon="back" label="Home" href="./" />
        <Heading text="Records" />
        <TextLink label="Open a replay" href="#replay" />
      </header>
      <section class="paper" aria-label="Best times">
        <h2>Best times</h2>
        {value?.bestTimes.length === 0 && (
          <p class="note">Clear a cave or finish a course, and your time appears here.</p>
        )}
        <ul>{bestTimes.map((best) => row(best, optionsOf(best, modeOf(best)), formatTime(best.ticks)))}</ul>
      </section>
      <section class="paper" aria-label="Latest matches">
        <h2>Latest matches</h2>
        {value?.history.length === 0 && (
          <p class="note">Play a match to its end, and it appears here with its replay.</p>
        )}
        <ul>{value?.history.map((match) => row(match, headline(match.result), outcomeLabel(match)))}</ul>
      </section>
      <footer>These belong to this browser, and are lost if you clear its data for this site.</footer>
      <Toast text={error} />
    </div>
  );
}
