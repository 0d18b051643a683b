// The network overlay, which is loaded only for those who turn it on.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  type DrawnTicks,
  measurePicture,
  type PictureErrors,
  summarisePictureErrors,
} from '../../../shared/engine/net/replica/picture-error.ts';
import type { Replica } from '../../../shared/engine/net/replica/replica.ts';
import type { Session } from '../../../shared/engine/net/session.ts';
import { TICK_MS } from '../../../shared/engine/world/units.ts';
import { everyFrame } from '../../render/renderer.ts';

const SAMPLE_MS = 1000;

/** Bytes and packets a second. */
function useRates({ totals }: Session): { down: number; up: number; packets: number } {
  const [rates, setRates] = useState({ down: 0, up: 0, packets: 0 });
  useEffect(() => {
    let before = { ...totals, atMs: performance.now() };
    const timer = setInterval(() => {
      const now = { ...totals, atMs: performance.now() };
      const rate = (key: keyof typeof totals): number =>
        ((now[key] - before[key]) * 1000) / (now.atMs - before.atMs);
      setRates({ down: rate('bytesIn'), up: rate('bytesOut'), packets: rate('packetsOut') });
      before = now;
    }, SAMPLE_MS);
    return () => clearInterval(timer);
  }, [totals]);
  return rates;
}

/** Measures from the moment that the overlay opens, or the match begins. */
function usePictureErrors(replica: Replica | null): PictureErrors {
  const [shown, setShown] = useState<PictureErrors>({});
  useEffect(() => {
    const errors: PictureErrors = {};
    const drawnTicks: DrawnTicks = new Map();
    const stop = new AbortController();
    if (replica) everyFrame(() => measurePicture(errors, drawnTicks, replica), stop.signal);
    setShown(errors);
    return () => stop.abort();
  }, [replica]);
  return shown;
}

export function NetworkStats({ session }: { session: Session }): JSX.Element {
  const { replica, roundTripMs, totals } = session;
  const { down, up, packets } = useRates(session);
  const lead = replica ? replica.clock - replica.reader.clock : 0;
  const corrections = Object.entries(replica?.corrections ?? {}).map(
    ([kind, { count, totalTiles, maxTiles }]) => [
      `· ${kind}`,
      `${count}, mean ${(totalTiles / count).toFixed(2)}, max ${maxTiles.toFixed(2)} tiles`,
    ],
  );
  const pictureErrors = Object.entries(summarisePictureErrors(usePictureErrors(replica)))
    .filter(([, { mean }]) => mean > 0)
    .map(([kind, { mean, p95 }]) => [`· ${kind}`, `mean ${mean.toFixed(2)}, p95 ${p95.toFixed(2)} tiles`]);
  const rows = [
    ['Round trip', `${Math.round(roundTripMs)} ms`],
    ['Lead', `${lead} ticks, ${Math.round(lead * TICK_MS)} ms`],
    ['Input delay', `${Math.round((replica?.inputDelay ?? 0) * TICK_MS)} ms`],
    ['Down', `${(down / 1000).toFixed(2)} kB/s`],
    ['Up', `${(up / 1000).toFixed(2)} kB/s, ${Math.round(packets)} packets/s`],
    ['Desyncs', `${totals.desyncs}`],
    ['Picture error', pictureErrors.length > 0 ? '' : 'none'],
    ...pictureErrors,
    ['Corrections', corrections.length > 0 ? '' : 'none'],
    ...corrections,
  ];
  return (
    <table class="network" aria-label="Network figures">
      <tbody>
        {rows.map(([label, value]) => (
          <tr key={label + value}>
            <th scope="row">{label}</th>
            <td>{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
