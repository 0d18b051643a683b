// What `import ... from 'tumbledown'` gives. Every name here is a promise to keep.
import { MODES } from '../shared/modes/index.ts';
import { type ConnectOptions, connectPlayer, type Player } from './connect/player.ts';

export { Button } from '../shared/engine/world/input.ts';
export type { Play, PlayerView } from './connect/view.ts';
export type { ConnectOptions, Player };

/** Joins the room of an invitation link. It rejects with an `Error` whose `reason` names the cause. */
export function connect(invitation: string, options: ConnectOptions): Promise<Player> {
  return connectPlayer(MODES, invitation, options);
}
