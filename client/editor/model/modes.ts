import { MODES } from '../../../shared/modes/index.ts';
import { type EditableMode, isEditable } from '../../../shared/modes/mode.ts';

export const EDITABLE_MODES: readonly EditableMode[] = MODES.filter(isEditable);
