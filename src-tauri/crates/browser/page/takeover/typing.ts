// Records what the user types and chooses.
import { library } from '../library';
import { focusedElement, shownText } from '../names';
import { isTickable, meant, takesText } from './elements';
import { type Control, controlOf, did, type On, report } from './report';
import { rememberPasswords, secretIn, secretKind } from './secrets';
import { forgetFilled, noteFilled, untouchedAround, untouchedAtPress } from './untouched';

const MODIFIERS = { Alt: 'altKey', Control: 'ctrlKey', Meta: 'metaKey', Shift: 'shiftKey' } as const;

/** The field as it was before it was typed in, which is how a script will meet it. */
let met: { element: Element; control: Control } | undefined;

export function fieldControl(element: Element): Control {
  if (met?.element !== element) {
    // First, so that its value is masked by the time that it is named.
    if (takesText(element)) secretKind(element);
    met = { element, control: controlOf(element) };
  }
  return met.control;
}

export const modifiersOf = (event: MouseEvent | KeyboardEvent) =>
  Object.entries(MODIFIERS).flatMap(([name, flag]) => (event[flag] ? [name] : []));

export function typedIn(field: Element): void {
  const [on, kind] = [fieldControl(field), secretKind(field)];
  noteFilled(field, on);
  if (kind) did({ type: 'fill_secret', on, kind, typed: [origin, secretIn(field, kind)] });
  else if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    did({ type: 'fill', on, value: field.value });
  } else did({ type: 'fill', on, value: shownText(field)?.replace(/\n$/, '') ?? '' });
}

export function chosenIn(list: HTMLSelectElement, on: Control): void {
  noteFilled(list, on);
  did({ type: 'choose', on, labels: [...list.selectedOptions].map((option) => option.label) });
}

/** Whether a key does something that no recorded value tells of. */
function matters(event: KeyboardEvent, target: Element): boolean {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (key in MODIFIERS || event.isComposing || target instanceof HTMLSelectElement) return false;
  if (key === 'Escape' || key === 'Enter') return true;
  const isShortcut = (ctrlKey || metaKey) && !altKey;
  if (takesText(target)) {
    const suggests = library().utils.getAriaRole(target) === 'combobox' || target.hasAttribute('aria-autocomplete');
    return suggests && /^Arrow(Up|Down)$/.test(key);
  }
  if (isShortcut) return /^[^acvxyz]$/i.test(key) && /^[!-~]$/.test(key);
  // A letter outside a field may be a password's, typed while the focus was elsewhere.
  return target !== document.body && !isTickable(target) && /^( |Delete|Home|End|Arrow\w+)$/.test(key);
}

function pressed(event: KeyboardEvent, target: Element): void {
  if (event.key === 'Enter' || event.key === ' ') rememberPasswords();
  if (takesText(target) || target instanceof HTMLSelectElement) fieldControl(target);
  if (!matters(event, target)) return;
  const on = target === document.body ? null : takesText(target) ? fieldControl(target) : controlOf(target);
  const keys = [...modifiersOf(event), event.key === ' ' ? 'Space' : event.key].join('+');
  const began = Date.now();
  const isInField = keys === 'Enter' && target instanceof HTMLInputElement;
  const untouched = isInField ? untouchedAround(target) : /^(Enter|Space)$/.test(keys) ? untouchedAtPress(target) : [];
  const record = () => did({ type: 'press', on, keys, untouched }, began);
  const makesLine = event.key === 'Enter' && takesText(target) && !(target instanceof HTMLInputElement);
  // A new line is part of the text, unless the page takes the key for something else, as a chat does.
  if (makesLine) setTimeout(() => event.defaultPrevented && record());
  else record();
}

export function recordTyping(on: On): void {
  met = undefined;
  forgetFilled();
  rememberPasswords();
  on('keydown', (event, target) => pressed(event, takesText(target) ? meant(target) : target));
  on('beforeinput', (event, target) => {
    if (!takesText(target)) return;
    const field = meant(target);
    fieldControl(field);
    // An editor makes the change itself, and no `input` follows.
    setTimeout(() => event.defaultPrevented && typedIn(field));
  });
  on('input', (_, target) => {
    if (takesText(target)) typedIn(meant(target));
    else if (target instanceof HTMLSelectElement) chosenIn(target, fieldControl(target));
  });
  on('focusout', (_, target) => {
    if (met?.element === target) met = undefined;
    if (takesText(target)) report({ type: 'left_field' });
  });
}

/** Offers pasted text to the page. Gives whether the page dealt with it, and then any frame that has the focus. */
export function paste(text: string): unknown[] {
  const target = focusedElement() ?? document.documentElement;
  if (target.matches('iframe, frame')) return ['false', target];
  const field = takesText(target) ? meant(target) : undefined;
  if (field) fieldControl(field);
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const init = { clipboardData, bubbles: true, cancelable: true, composed: true };
  const taken = !target.dispatchEvent(new ClipboardEvent('paste', init));
  if (taken && field) setTimeout(() => typedIn(field));
  return [String(taken)];
}
