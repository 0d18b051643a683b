import { SWING } from '../../../shared/modes/swing/mode.ts';
import { strengthRows } from './rows.ts';

export const ROWS = strengthRows(SWING);
