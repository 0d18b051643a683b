import { BadInput } from '../../shared/engine/world/bad-input.ts';

const TIMEOUT_MS = 20_000;

function messageIn(body: string): string | undefined {
  try {
    return JSON.parse(body).message;
  } catch {
    return undefined;
  }
}

/** The body of the answer. With `json` it is a POST. A redirect is not followed: load goes only where it was sent. */
export async function request(
  base: string,
  path: string,
  json?: object,
  timeoutMs = TIMEOUT_MS,
): Promise<string> {
  const url = new URL(path, base);
  const post = json && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(json),
  };
  let response: Response;
  let body: string;
  try {
    response = await fetch(url, { ...post, redirect: 'manual', signal: AbortSignal.timeout(timeoutMs) });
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
