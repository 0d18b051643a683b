import { type EditableMode, isEditable } from '../../../shared/engine/mode/mode.ts';
import { MODES } from '../../../shared/modes/index.ts';

export const EDITABLE_MODES: readonly EditableMode[] = MODES.filter(isEditable);
