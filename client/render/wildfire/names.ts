import { modulo } from '../../../shared/math/scalar.ts';
import type { World } from '../../../shared/world/world.ts';

const STARTS = ['Moss', 'Fern', 'Thistle', 'Acorn', 'Clover', 'Bramble', 'Hazel'];
const ENDS = ['wick', 'dale', 'ford', 'hollow', 'stead', 'bury'];

/** Seven starts and six ends share no factor, so 42 villages in a row all differ. */
export function villageName({ setup }: World, village: number): string {
  return (
    STARTS[modulo(setup.seed + village, STARTS.length)] + ENDS[modulo(setup.seed + village, ENDS.length)]
  );
}
