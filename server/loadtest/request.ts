import { BadInput } from '../../shared/engine/world/bad-input.ts';

function messageIn(body: string): string | undefined {
  try {
    return JSON.parse(body).message;
  } catch {
    return undefined;
  }
}

/** Returns the answer's body. With `json` it is a POST. It follows no redirect, so load goes only where it was sent. */
export async function request(base: string, path: string, json?: object, waitMs = 20_000): Promise<string> {
  const url = new URL(path, base);
  const headers = { 'content-type': 'application/json' };
  const post = json && { method: 'POST', headers, body: JSON.stringify(json) };
  let response: Response;
  let body: string;
  try {
    response = await fetch(url, { ...post, redirect: 'manual', signal: AbortSignal.timeout(waitMs) });
    body = await response.text();
  } catch (error) {
    const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
    throw new BadInput(`There is no answer from ${url} (${cause?.code ?? cause?.message ?? message}).`);
  }
  if (response.ok) return body;
  const location = response.headers.get('location');
  const cause = location ? `It has moved to ${location}.` : messageIn(body);
  throw new BadInput(`${url} answered with status ${response.status}. ${cause ?? ''}`.trim());
}
