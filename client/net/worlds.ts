// Saved worlds as files.
import { request } from './api.ts';
import { type CreatedRoom, enterAsHost } from './tokens.ts';
import { postFile } from './uploads.ts';

export const WORLD_EXTENSION = '.tumbleworld';

/** It has no time limit, since the server may first have to bring the save up to date. */
export const fetchWorld = async (id: string): Promise<Blob> => (await request(`worlds/${id}`)).blob();

/** Goes to a new room that has the file's world. */
export async function openWorldFile(file: File): Promise<void> {
  location.assign(enterAsHost(await postFile<CreatedRoom>(file, 'worlds'), false));
}
