import { CAVES } from '../../../shared/modes/caves/mode.ts';
import { strengthRows } from './rows.ts';

export const ROWS = strengthRows(CAVES);
