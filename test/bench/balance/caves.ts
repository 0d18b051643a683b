import { CAVES } from '../../../shared/modes/caves/mode.ts';
import { strengthRows } from './rows.ts';

export const ROWS = [
  ...strengthRows(CAVES, () => ({ map: 'tour', options: { style: 'race' } }), 'Race: '),
  ...strengthRows(CAVES, () => ({ map: 'wild', options: { style: 'scramble' } }), 'Scramble: '),
];
