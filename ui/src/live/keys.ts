import type { BrowserView, Gesture, Keystroke } from '@protocol';
import { heldKeys } from './gestures';

const IS_MAC = navigator.userAgent.includes('Mac');

/** The key's name if it is pressed with Control, or with Command on a Mac. */
function command(event: KeyboardEvent): string | undefined {
  if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey) return undefined;
  // On a keyboard without Latin letters, shortcuts go by the key's place.
  const isLatin = /^[ -~]+$/.test(event.key);
  return (isLatin ? event.key : event.code.replace(/^Key/, '')).toLowerCase();
}

/** The key belongs to an input method, which will come up with the text. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229 || event.key === 'Dead';

export const isToAddress = (event: KeyboardEvent) => command(event) === 'l';
export const isPaste = (event: KeyboardEvent) => command(event) === 'v' || (event.shiftKey && event.key === 'Insert');
export const isCopy = (event: KeyboardEvent) => ['c', 'x', 'insert'].includes(command(event) ?? '');

/** What a key does to the browser rather than to the page, if anything. */
export function shortcut(event: KeyboardEvent, { tabs }: BrowserView): Gesture | undefined {
  const place = tabs.findIndex((tab) => tab.current);
  const [current, neighbour] = [tabs[place], tabs.at((place + (event.shiftKey ? -1 : 1)) % tabs.length)];
  const key = command(event);
  if (key === 'r' || event.key === 'F5') return { type: 'reload' };
  if (key === 't') return { type: 'new_tab' };
  if (key === 'w' && current) return { type: 'close_tab', tab: current.key };
  if (event.ctrlKey && event.code === 'Tab' && neighbour) return { type: 'show_tab', tab: neighbour.key };
  if (IS_MAC ? key === '[' : event.altKey && event.key === 'ArrowLeft') return { type: 'back' };
  if (IS_MAC ? key === ']' : event.altKey && event.key === 'ArrowRight') return { type: 'forward' };
  return undefined;
}

export function keystroke(event: KeyboardEvent): Keystroke {
  const { code, keyCode, location, repeat } = event;
  // WebKitGTK has no name for Tab with Shift.
  const key = code === 'Tab' ? 'Tab' : event.key;
  const isCharacter = [...key].length === 1;
  // Windows reports AltGr as Control with Alt. On a Mac, Option types characters.
  const thirdLevel = isCharacter && event.getModifierState('AltGraph');
  const types = thirdLevel || !(event.ctrlKey || event.metaKey || (event.altKey && !IS_MAC));
  const text = key === 'Enter' ? '\r' : isCharacter ? key : null;
  const held = heldKeys(event) & (thirdLevel ? 8 : 15);
  return { key, code, key_code: keyCode, location, repeat, text: types ? text : null, held };
}
