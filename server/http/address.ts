import { normalizeIP } from '@fastify/rate-limit';

/** What limits and bans take for one address. A home is given a whole IPv6 /64, so that is one. */
export function normalAddress(ip: string | undefined): string {
  // A socket that has closed has no address any more.
  const address = normalizeIP(ip ?? '', 64);
  return address.includes(':') ? `${address}/64` : address;
}

export const addressOf = ({ ip }: { readonly ip: string }): string => normalAddress(ip);
