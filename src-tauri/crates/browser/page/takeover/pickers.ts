// The lists and calendars that Chromium draws outside the page are in no picture of it, so the window draws its own.
import type { Prompt } from '@protocol';
import { boxOf } from '../geometry';
import { type Control, type On, report } from './report';
import { chosenIn, fieldControl, typedIn } from './typing';

const PICKED = ['date', 'datetime-local', 'month', 'week', 'time', 'color'];
/** The button at the end of a date field, with its margins. */
const BUTTON_WIDTH = 26;

let open: { field: HTMLSelectElement | HTMLInputElement; control: Control } | undefined;

const dropsDown = (element: Element): element is HTMLSelectElement =>
  element instanceof HTMLSelectElement &&
  !element.multiple &&
  element.size <= 1 &&
  getComputedStyle(element).appearance !== 'base-select';

const hasPicker = (element: Element): element is HTMLInputElement =>
  element instanceof HTMLInputElement && PICKED.includes(element.type) && !element.readOnly;

function promptFor(field: HTMLSelectElement | HTMLInputElement, name: string): Prompt {
  if (field instanceof HTMLInputElement) {
    return { type: 'picker', name, kind: field.type, value: field.value, min: field.min, max: field.max, area: null };
  }
  const options = [...field.options]
    .filter((option) => !option.hidden && getComputedStyle(option).display !== 'none')
    .map((option) => ({
      place: option.index,
      label: option.label,
      group: option.closest('optgroup')?.label ?? null,
      disabled: option.matches(':disabled'),
    }));
  return { type: 'list', name, options, chosen: field.selectedIndex, area: null };
}

/** Once the page's own listeners on the field have had the event, and unless they put something else in its place. */
function standIn(event: Event, field: HTMLSelectElement | HTMLInputElement): void {
  const instead = (heard: Event) => {
    if (heard !== event || event.defaultPrevented || field.matches(':disabled')) return;
    event.preventDefault();
    field.focus();
    open = { field, control: fieldControl(field) };
    report({ type: 'prompt', prompt: promptFor(field, open.control.name), rect: boxOf(field) });
  };
  field.addEventListener(event.type, instead, { once: true });
}

function isOnButton(event: MouseEvent, field: HTMLInputElement): boolean {
  const { left, right } = field.getBoundingClientRect();
  const { direction, paddingInlineEnd } = getComputedStyle(field);
  const fromEnd = direction === 'rtl' ? event.clientX - left : right - event.clientX;
  return field.type === 'color' || fromEnd < BUTTON_WIDTH + Number.parseFloat(paddingInlineEnd);
}

export function replacePickers(on: On): void {
  on('mousedown', (event, target) => event.button === 0 && dropsDown(target) && standIn(event, target));
  on('click', (event, target) => hasPicker(target) && isOnButton(event, target) && standIn(event, target));
  on('keydown', (event, target) => {
    const opens = event.key === ' ' || event.key === 'F4' || (event.altKey && /^Arrow(Up|Down)$/.test(event.key));
    if (dropsDown(target) ? opens || event.key === 'Enter' : opens && hasPicker(target)) {
      standIn(event, target as HTMLSelectElement | HTMLInputElement);
    }
  });
}

/** `value` is a field's value, or the place of a list's option. */
export function pick(value: string): void {
  if (!open) return;
  const { field, control } = open;
  open = undefined;
  // The value that it had already is recorded too, since another run may need another there.
  const isNew = field instanceof HTMLInputElement ? field.value !== value : field.selectedIndex !== Number(value);
  if (field instanceof HTMLInputElement) {
    field.value = value;
    typedIn(field);
  } else {
    field.selectedIndex = Number(value);
    chosenIn(field, control);
  }
  if (!isNew) return;
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}
