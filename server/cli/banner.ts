import { networkInterfaces } from 'node:os';
import { renderUnicodeCompact } from 'uqr';

const EVERY_INTERFACE = ['0.0.0.0', '::'];

function lanAddresses(): string[] {
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  return addresses
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address);
}

const urlOf = (name: string, port: number): string =>
  `http://${name.includes(':') ? `[${name}]` : name}:${port}/`;

export function localUrl(host: string, port: number): string {
  return urlOf(EVERY_INTERFACE.includes(host) ? 'localhost' : host, port);
}

/** Says where to open the game, with a QR code of the address that a friend's phone can reach. */
export function banner(host: string, port: number, publicUrl?: string): string {
  const isOpen = EVERY_INTERFACE.includes(host);
  const places = [
    ['Local', localUrl(host, port)],
    ...(isOpen ? lanAddresses().map((address) => ['Network', urlOf(address, port)]) : []),
    ...(publicUrl ? [['Public', publicUrl]] : []),
  ];
  const lines = places.map(([label, url]) => `  ${`${label}:`.padEnd(9)}${url}`);
  const qrCode = renderUnicodeCompact(publicUrl ?? (places[1] ?? places[0])[1], { border: 2 });
  return ['Tumbledown is running.', '', ...lines, '', qrCode, ''].join('\n');
}
