import { drawn } from '../../shared/modes/wildfire/scene.ts';

// Fire and creatures are the authority's, and rightly correct a lone player. Here there are no creatures,
// and nothing burns quickly enough to fall before the test ends.
const orchard = drawn([
  '::::::::::::::::',
  ':T:T::::~~::T:T:',
  '::HHH:::~~::::::',
  ':THHH::O:::T::T:',
  '::HHH:::@:::::::',
  ':T:T::T:::T:==T:',
  '::::::::::::==::',
]);

export default [{ lone: { map: 'orchard', options: { play: 'sandbox' } }, maps: { orchard } }];
