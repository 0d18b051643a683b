// What the admin can do to the public lists.
import * as v from 'valibot';
import { text } from '../../shared/engine/net/codec/validate.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { Store } from '../store/store.ts';

/** Taking something off a list also settles its reports. */
const ACTIONS = {
  async 'unlist-map'({ gallery, reports }: Store, id: string): Promise<void> {
    if (!(await gallery.find(id))) throw new BadInput('That map is not in the gallery.');
    await gallery.block(id);
    await reports.dismiss({ kind: 'map', target: id });
  },
  async 'remove-entry'({ leaderboards, reports }: Store, id: string): Promise<void> {
    if (!(await leaderboards.entry(id))) throw new BadInput('That entry is not on a leaderboard.');
    await leaderboards.remove(id);
    await reports.dismiss({ kind: 'entry', target: id });
  },
  'allow-map': ({ gallery }: Store, content: string) => gallery.unblock(content),
  'dismiss-map': ({ reports }: Store, target: string) => reports.dismiss({ kind: 'map', target }),
  'dismiss-entry': ({ reports }: Store, target: string) => reports.dismiss({ kind: 'entry', target }),
};

export const LIST_ACTION = v.object({
  action: v.picklist(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]),
  id: text(200),
});

export const runListAction = (
  store: Store,
  { action, id }: v.InferOutput<typeof LIST_ACTION>,
): Promise<void> => ACTIONS[action](store, id.trim());
