// A user's own bot: a module whose default export is a `play` function.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { type Input, NO_INPUT } from '../../shared/engine/world/input.ts';
import { type PlayerView, readAnswer } from './view.ts';

/** Returns the input that the module now holds. It throws BadInput if the module goes wrong. */
export type ModuleBot = (view: PlayerView) => Input;

const oneLine = (error: unknown): string => String(error).replace(/\s*\n\s*/g, ' ');

/** Each value of `copy` has its own copy of the module's variables. */
export async function importBot(path: string, copy: number): Promise<ModuleBot> {
  const { default: play } = await import(`${pathToFileURL(resolve(path))}?seat=${copy}`).catch((error) => {
    throw new BadInput(`Cannot load ${path}: ${oneLine(error)}`);
  });
  if (typeof play !== 'function')
    throw new BadInput(
      `${path} has no function as its default export. Write "export default (view) => ...".`,
    );
  let input = NO_INPUT;
  return (view) => {
    const { tick } = view;
    try {
      input = readAnswer(play(view)) ?? input;
    } catch (error) {
      const cause = error instanceof BadInput ? error.message : `\`play\` threw ${oneLine(error)}`;
      throw new BadInput(`${path}, at tick ${tick}: ${cause}`);
    }
    return input;
  };
}
