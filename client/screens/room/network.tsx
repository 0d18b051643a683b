import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Session } from '../../../shared/net/session.ts';
import { TICK_MS } from '../../../shared/world/units.ts';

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
  const rows = [
    ['Round trip', `${Math.round(roundTripMs)} ms`],
    ['Lead', `${lead} ticks, ${Math.round(lead * TICK_MS)} ms`],
    ['Down', `${(down / 1000).toFixed(2)} kB/s`],
    ['Up', `${(up / 1000).toFixed(2)} kB/s, ${Math.round(packets)} packets/s`],
    ['Desyncs', `${totals.desyncs}`],
    ['Corrections', corrections.length > 0 ? '' : 'none'],
    ...corrections,
  ];
  return (
    <table class="network" aria-label="Network figures">
      <tbody>
        {rows.map(([label, value]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
