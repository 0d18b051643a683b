import { ARCHERY } from '../../../shared/modes/archery/mode.ts';
import { strengthRows } from './rows.ts';

export const ROWS = strengthRows(ARCHERY);
