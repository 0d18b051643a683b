import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { strengthRows } from './rows.ts';

export const ROWS = strengthRows(RICOCHET);
