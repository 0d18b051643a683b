// Uploading and listing maps through a test server's routes.
import { writeMap } from '../../shared/engine/maps/format.ts';
import { SWING } from '../../shared/modes/swing/mode.ts';

export const [ANN, BO] = ['the-secret-of-the-guest-ann', 'the-secret-of-the-guest-bo'];

const STARTER = SWING.editor.starter();

/** A Swing course. Courses with another `variant` play differently. */
export function courseFile({ name = 'Brook', author = 'Ann', variant = 0 } = {}) {
  const things = [...STARTER.things, { kind: 'star', x: 30 + variant, y: 30 }];
  return writeMap({ mode: 'swing', name, author, rows: [], settings: {}, ...STARTER, things });
}

/** Resolves to `{status, body, headers}`. */
export async function ask({ app }, route, { guest, method = 'GET', payload, address = '127.0.0.1' } = {}) {
  const answer = await app.inject({
    url: `/api/${route}`,
    headers: guest ? { 'x-guest': guest } : {},
    remoteAddress: address,
    method,
    payload,
  });
  return { status: answer.statusCode, body: answer.body && answer.json(), headers: answer.headers };
}

/** Resolves to the id of the file's first map. */
export async function uploadAs(server, guest, file) {
  const { body } = await ask(server, 'maps', { guest, method: 'POST', payload: Buffer.from(file) });
  if (!body.maps) throw new Error(body.message);
  return body.maps[0].id;
}

export async function listCourse(server, guest, course = {}) {
  const id = await uploadAs(server, guest, courseFile(course));
  const { status, body } = await ask(server, `gallery/${id}`, { guest, method: 'PUT' });
  if (status !== 200) throw new Error(body.message);
  return id;
}
