// The top of the profile's page: how the player looks, and how far they have come.
import type { ComponentChildren, JSX } from 'preact';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { Outfit } from '../../../shared/engine/mode/outfit.ts';
import type { BestTime } from '../../../shared/engine/net/protocol.ts';
import { MODE_PROGRESS } from '../../modes/progress.ts';
import { fetchDaily } from '../../net/leaderboards.ts';
import { HAT_COLOURS, HATS } from '../../render/outfits.ts';
import { changeSettings, settings } from '../../storage/settings.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { NameField } from '../../ui/fields.tsx';
import { useFetched } from '../../ui/hooks.ts';
import { Portrait } from '../../ui/portrait.tsx';

const RETRY_MS = 30_000;
const FIRST_OUTFIT: Outfit = { hat: 'band', colour: 'red' };

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

export function Appearance({ children }: { children: ComponentChildren }): JSX.Element {
  const chosen = settings().outfit;
  const shown = chosen ?? FIRST_OUTFIT;
  const attributesOf = (part: keyof Outfit, value: string): object => ({
    'aria-label': capitalised(value),
    'aria-pressed': chosen?.[part] === value,
    title: capitalised(value),
    onClick: () => changeSettings({ outfit: { ...shown, [part]: value } }),
  });
  return (
    <section class="paper appearance" aria-label="Your gnome">
      <header>
        <Portrait outfit={shown} />
        <NameField />
      </header>
      <fieldset aria-label="Hat">
        {[...HATS.keys()].map((hat) => (
          <button type="button" key={hat} {...attributesOf('hat', hat)}>
            <Portrait outfit={{ ...shown, hat }} />
          </button>
        ))}
      </fieldset>
      <fieldset aria-label="Colour">
        {[...HAT_COLOURS].map(([colour, background]) => (
          <button type="button" key={colour} style={{ background }} {...attributesOf('colour', colour)} />
        ))}
      </fieldset>
      <div class="row">
        <p class="note">
          {chosen
            ? 'In a match, you wear it on a hat in your player’s or team’s colour.'
            : 'Choose a hat and a colour for others to see.'}
        </p>
        {chosen && (
          <TextButton
            class="small"
            label="Take it off"
            onClick={() => changeSettings({ outfit: undefined })}
          />
        )}
      </div>
      <hr />
      {children}
    </section>
  );
}

interface ProgressProps {
  readonly modes: readonly ModeInfo[];
  readonly bestTimes: readonly BestTime[];
}

export function Progress({ modes, bestTimes }: ProgressProps): JSX.Element {
  const streak = useFetched(fetchDaily, RETRY_MS, 'until-answered').value?.streak;
  return (
    <section class="paper progress" aria-label="Medals and progress">
      <h2>Medals and progress</h2>
      {streak !== undefined && (
        <div>
          <h3>Daily challenge</h3>
          <p>{streak > 0 ? `${streak}-day streak` : 'Finish today’s to start a streak.'}</p>
        </div>
      )}
      {modes.map(({ name, title }) => {
        const Summary = MODE_PROGRESS.get(name)?.Summary;
        return (
          Summary && (
            <div key={name}>
              <h3>{title}</h3>
              <Summary bestTimes={bestTimes.filter(({ mode }) => mode === name)} />
            </div>
          )
        );
      })}
    </section>
  );
}
