import { useLayoutEffect } from 'preact/hooks';

const PUNCTUATION_BY_CODE: Record<string, string> = { Slash: '/', Comma: ',', Period: '.' };
const REPEATABLE_SHORTCUTS = ['j', 'k', 'arrowdown', 'arrowup'];

/**
 * Returns a name such as `a`, `shift+u` or `ctrl+z`. On a non-Latin layout such as Hebrew, a key is named after
 * the Latin key at the same physical position.
 */
function getShortcutName({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const latinKey = /^Key(.)$/.exec(code)?.[1] ?? PUNCTUATION_BY_CODE[code] ?? key;
  // The slash key of the Hebrew and Russian layouts produces a period.
  const isLatin = /^[ -~]+$/.test(key) && !(code === 'Slash' && key === '.');
  const baseKey = (isLatin ? key : latinKey).toLowerCase();
  const hasShiftPrefix = shiftKey && /^[a-z]/.test(baseKey);
  return `${ctrlKey || metaKey ? 'ctrl+' : ''}${altKey ? 'alt+' : ''}${hasShiftPrefix ? 'shift+' : ''}${baseKey}`;
}

/**
 * Registers keyboard shortcuts, which are disabled while a text field has focus. Only REPEATABLE_SHORTCUTS
 * auto-repeat.
 */
export function useShortcuts(handlers: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const handleKeyDown = (event: KeyboardEvent): void => {
      const name = getShortcutName(event);
      if (event.target instanceof HTMLInputElement || !Object.hasOwn(handlers, name)) return;
      event.preventDefault();
      if (!event.repeat || REPEATABLE_SHORTCUTS.includes(name)) handlers[name]();
    };
    addEventListener('keydown', handleKeyDown);
    return () => removeEventListener('keydown', handleKeyDown);
  });
}

/** Returns the shortcuts that move through a list. `moveBy` receives 1 or -1. */
export function createMoveShortcuts(moveBy: (step: number) => void): Record<string, () => void> {
  const [moveDown, moveUp] = [() => moveBy(1), () => moveBy(-1)];
  return { j: moveDown, arrowdown: moveDown, k: moveUp, arrowup: moveUp };
}

/** Suppresses the browser's default behaviours that would change something by accident. */
export function installInputGuards(): void {
  // On a closed list, these keys would select another option. Space and Alt+Down still open it.
  addEventListener('keydown', (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    const changesOption = /^(\S|Arrow.*|Page.*|Home|End)$/u.test(key) && !(ctrlKey || metaKey || altKey);
    if (target instanceof HTMLSelectElement && changesOption) event.preventDefault();
  });
  // After the first click of a double click, the same position belongs to another phrase.
  addEventListener(
    'click',
    (event) => {
      if (event.detail < 2 || !(event.target as Element).closest('button:not(.repeatable)')) return;
      event.stopPropagation();
      event.preventDefault();
    },
    { capture: true },
  );
}
