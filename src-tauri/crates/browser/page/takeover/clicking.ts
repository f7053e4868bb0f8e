// Records what the user does with the mouse. Things are named as they are pressed, before the page can change them.
import type { Point } from '@protocol';
import { library } from '../library';
import { ancestry } from '../names';
import { CONTROLS, elementsAt, isTickable, meant, takesText } from './elements';
import { openersOf } from './hovering';
import { type Control, controlOf, did, type On, type UntouchedList } from './report';
import { rememberPasswords } from './secrets';
import { fieldControl, modifiersOf } from './typing';
import { noteFilled, untouchedAtPress } from './untouched';

const BUTTONS = ['left', 'middle', 'right'];
/** A hand moves this far during a click. */
const TREMBLE = 8;

interface Press {
  element: Element;
  control: Control;
  openers: Control[];
  untouched: UntouchedList[];
  at: Point;
  position: Point;
  count: number;
  began: number;
}

let press: Press | undefined;

const pointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });
const fieldOf = (element: Element) => library().retarget(element, 'follow-label') ?? element;

function positionIn(element: Element, { x, y }: Point): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: Math.round(x - left - element.clientLeft), y: Math.round(y - top - element.clientTop) };
}

/** What a script would hover over: the opener's own link or words, since its whole text includes the menu's. */
const handleOf = (opener: Element, target: Element) =>
  [...opener.children].find((child) => !child.contains(target) && child.matches(`${CONTROLS}, span`)) ?? opener;

function begin(event: MouseEvent, target: Element): void {
  rememberPasswords();
  const [element, at] = [meant(target), pointOf(event)];
  const control =
    takesText(element) || element instanceof HTMLSelectElement ? fieldControl(element) : controlOf(element);
  const openers = openersOf(element).map((opener) => controlOf(handleOf(opener, element)));
  const untouched = untouchedAtPress(element);
  press = { element, control, openers, untouched, at, position: positionIn(element, at), count: 1, began: Date.now() };
}

function dragged({ element, control, position, began }: Press, at: Point): void {
  const onto = elementsAt(at).find((each) => !ancestry(each).includes(element)) ?? element;
  const place = element instanceof HTMLCanvasElement ? element : onto;
  did({ type: 'drag', on: control, from: position, onto: controlOf(place), to: positionIn(place, at) }, began);
}

function end(event: MouseEvent): void {
  if (!press) return;
  const { element, control, openers, untouched, at, position, count, began } = press;
  const now = pointOf(event);
  const stayed = element.matches(CONTROLS) && elementsAt(now).includes(element) && element.role !== 'slider';
  if (Math.hypot(now.x - at.x, now.y - at.y) > TREMBLE && !stayed) {
    const selects = takesText(element) || getSelection()?.isCollapsed === false;
    if (!selects && !element.matches('html, select')) dragged(press, now);
    return;
  }
  for (const on of openers) did({ type: 'hover', on }, began);
  // These tell of their new value. What is switched off takes no click.
  if (isTickable(fieldOf(element)) || element.matches('select, :disabled')) return;
  const isWide = element instanceof HTMLCanvasElement || element.childElementCount > 0;
  const where = isWide && !element.matches(`${CONTROLS}, label`) && !takesText(element) ? position : null;
  const button = BUTTONS[event.button];
  const modifiers = modifiersOf(event);
  if (button) did({ type: 'click', on: control, button, count, modifiers, position: where, untouched }, began);
}

function ticked(box: HTMLInputElement): void {
  // A page often hides the box itself, and draws its own in the label.
  const label = press && fieldOf(press.element) === box ? press : undefined;
  const bounds = box.getBoundingClientRect();
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
  const direct = elementsAt(middle)[0] === box;
  const stand = direct ? box : (box.labels?.[0] ?? box);
  const on = label && (!direct || label.element === box) ? label.control : controlOf(stand);
  noteFilled(box, on);
  did({ type: 'tick', on, ticked: box.checked });
}

export function recordClicking(on: On): void {
  press = undefined;
  on('pointerdown', begin);
  on('mousedown', (event) => press && Object.assign(press, { count: event.detail }));
  on('pointerup', end);
  on('drop', (event) => press && dragged(press, pointOf(event)));
  on('input', (_, target) => isTickable(target) && ticked(target));
}
