// The dropdowns that the user leaves as they are in a form that they send. Another run may need other choices there.
import { ancestry } from '../names';
import { type Control, controlOf, type UntouchedList } from './report';

const SENDERS = 'button, [role=button], input[type=submit], input[type=image], input[type=button]';
/** Each costs a locator, which the user's press waits for. */
const MOST = 12;

const filled = new Map<Element, Control>();

export const forgetFilled = () => filled.clear();

export function noteFilled(field: Element, control: Control): void {
  for (const known of filled.keys()) if (!known.isConnected) filled.delete(known);
  filled.set(field, control);
}

const follows = (one: Element, other: Element) =>
  (other.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;

/** Of the form that Enter in this field, or a press on this button, sends. */
export function untouchedAround(sender: Element): UntouchedList[] {
  const fields = [...filled].toSorted(([one], [other]) => (follows(one, other) ? 1 : -1));
  const isFilledIn = (part: Element) => fields.some(([field]) => field !== part && part.contains(field));
  // Many a form has no element of its own.
  const form = (sender as { form?: HTMLFormElement | null }).form ?? ancestry(sender).find(isFilledIn);
  if (!form || !isFilledIn(form)) return [];
  const isOffered = (list: HTMLSelectElement) =>
    !filled.has(list) &&
    !list.multiple &&
    list.length > 1 &&
    !list.matches(':disabled') &&
    list.checkVisibility({ visibilityProperty: true });
  return [...form.querySelectorAll('select')]
    .filter(isOffered)
    .slice(0, MOST)
    .map((list) => {
      const [chosen] = list.selectedOptions;
      const before = fields.find(([field]) => form.contains(field) && follows(field, list))?.[1] ?? null;
      return { on: controlOf(list), label: chosen && !chosen.matches(':disabled') ? chosen.label : '', before };
    });
}

export const untouchedAtPress = (element: Element) => (element.matches(SENDERS) ? untouchedAround(element) : []);
