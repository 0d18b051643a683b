// Which node a room goes to.
import { OVERLOADED } from '../rooms/load.ts';
import { OverLimit } from '../rooms/over-limit.ts';
import type { CandidateNode, Lease } from '../store/leases.ts';

/** A lobby or a room that has only just arrived is not yet in the load, so each room counts as a usual match. */
const LOAD_OF_A_ROOM = 0.02;
/** Loads closer than this are noise. */
const LOAD_STEP = 0.1;

const weightOf = ({ load, rooms }: CandidateNode): number =>
  Math.floor(load / LOAD_STEP) * LOAD_STEP + rooms * LOAD_OF_A_ROOM;

function leastLoaded(nodes: readonly CandidateNode[]): CandidateNode | undefined {
  return nodes.filter(({ rooms, capacity }) => rooms < capacity).sort((a, b) => weightOf(a) - weightOf(b))[0];
}

function whyNoNode(nodes: readonly CandidateNode[]): string {
  if (leastLoaded(nodes)) return `${OVERLOADED} Try again in a minute.`;
  return nodes.some(({ capacity }) => capacity > 0)
    ? 'This server is full. Its host can add a node, or raise --max-rooms.'
    : 'The server is starting. Try again in a moment.';
}

/** Throws OverLimit if no node will take a new room. */
export function nodeForNewRoom(nodes: readonly CandidateNode[]): CandidateNode {
  const node = leastLoaded(nodes.filter(({ isOverloaded }) => !isOverloaded));
  if (node) return node;
  throw new OverLimit(whyNoNode(nodes), 'server');
}

/** A running match is worth more than a smooth one, so overloaded nodes take their share. What fits nowhere waits. */
export function assignOrphans(
  orphans: readonly Lease[],
  nodes: readonly CandidateNode[],
): (Lease & { owner: string })[] {
  let filling = nodes;
  return orphans.flatMap(({ code, leaseEpoch }) => {
    const heir = leastLoaded(filling);
    filling = filling.map((node) => (node === heir ? { ...node, rooms: node.rooms + 1 } : node));
    return heir ? [{ code, leaseEpoch, owner: heir.id }] : [];
  });
}
