import { networkInterfaces } from 'node:os';
import { renderUnicodeCompact } from 'uqr';

const EVERY_INTERFACE = ['0.0.0.0', '::'];

function lanAddresses(): string[] {
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  return addresses
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address);
}

/** Where to open the game, with a QR code of the address that a friend's phone can reach. */
export function banner(host: string, port: number, publicUrl?: string): string {
  const urlOf = (name: string): string => `http://${name.includes(':') ? `[${name}]` : name}:${port}/`;
  const isOpen = EVERY_INTERFACE.includes(host);
  const places = [
    ['Local', urlOf(isOpen ? 'localhost' : host)],
    ...(isOpen ? lanAddresses().map((address) => ['Network', urlOf(address)]) : []),
    ...(publicUrl ? [['Public', publicUrl]] : []),
  ];
  const lines = places.map(([label, url]) => `  ${`${label}:`.padEnd(9)}${url}`);
  const shared = publicUrl ?? (places[1] ?? places[0])[1];
  return ['Tumbledown is running.', '', ...lines, '', renderUnicodeCompact(shared, { border: 2 }), ''].join(
    '\n',
  );
}
