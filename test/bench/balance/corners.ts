import { CORNERS } from '../../../shared/modes/corners/mode.ts';
import { strengthRows } from './rows.ts';

export const ROWS = strengthRows(CORNERS);
