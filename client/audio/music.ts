// What the music should be. The sequencer, which is loaded after the first click, plays it.
import type { World } from '../../shared/engine/world/world.ts';
import type { Theme } from './theme.ts';

export interface Music {
  readonly theme: Theme;
  /** The theme rises in the last half minute. Return undefined while the match has no set end. */
  ticksLeft?(world: World): number | undefined;
}

/** Without `music`, the theme of the menus plays. A controller `isSilent`, since the big screen has the music. */
export const cue: { music?: Music; world?: World; isSilent?: boolean } = {};
