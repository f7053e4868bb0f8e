// What the agent tells the Rust side while the user has taken over. `src/takeover/reports.rs` reads it.

import type { Point, Prompt, Rect } from '@protocol';
import { wellFormedJson } from '../json';
import { library } from '../library';
import { nameOf } from '../names';
import { durable } from '../outline';
import type { SecretKind } from './secrets';

export type Control = { name: string; code: string };

export type UntouchedList = { on: Control; label: string; before: Control | null };

type Click = { on: Control; button: string; count: number; modifiers: string[]; position: Point | null };

export type Deed =
  | ({ type: 'click'; untouched: UntouchedList[] } & Click)
  | { type: 'hover'; on: Control }
  | { type: 'drag'; on: Control; from: Point; onto: Control; to: Point }
  | { type: 'fill'; on: Control; value: string }
  | { type: 'fill_secret'; on: Control; kind: SecretKind; typed: [origin: string, text: string] }
  | { type: 'tick'; on: Control; ticked: boolean }
  | { type: 'choose'; on: Control; labels: string[] }
  | { type: 'press'; on: Control | null; keys: string; untouched: UntouchedList[] };

type Report =
  | { type: 'did'; began: number; deed: Deed }
  | { type: 'left_field' }
  | { type: 'cursor'; cursor: string }
  | { type: 'selection'; text: string }
  | { type: 'prompt'; prompt: Prompt; rect: Rect | null };

export function report(news: Report): void {
  // The binding exists only in the agent's world, so the page can neither see it nor forge a report.
  (globalThis as { errandSaw?(text: string): void }).errandSaw?.(wellFormedJson(news));
}

export const did = (deed: Deed, began = Date.now()) => report({ type: 'did', began, deed });

/** The words of a label that holds its dropdown take in the options, which change. The dropdown's own name does not. */
function codeOf(element: Element): string {
  const { selector, code } = durable(element);
  if (!element.matches('label select') || !selector.includes('internal:label=')) return code;
  const name = JSON.stringify(library().utils.getElementAccessibleNameText(element, false));
  const byName = `internal:role=${library().utils.getAriaRole(element)}[name=${name}s]`;
  const found = library().querySelectorAll(library().parseSelector(byName), document);
  return found.length === 1 && found[0] === element ? library().utils.asLocator('javascript', byName) : code;
}

export const controlOf = (element: Element): Control => ({ name: nameOf(element), code: codeOf(element) });

export type On = <K extends keyof (WindowEventMap & DocumentEventMap)>(
  type: K,
  hear: (event: (WindowEventMap & DocumentEventMap)[K], target: Element) => void,
) => void;

/** Listens for the user's own events, ahead of the page's elements, until `signal` aborts. */
export function listener(signal: AbortSignal): On {
  return (type, hear) => {
    const heard = (event: Event) => {
      const target = event.composedPath().find((each) => each instanceof Element) ?? document.documentElement;
      if (event.isTrusted) hear(event as never, target);
    };
    addEventListener(type, heard, { capture: true, signal });
  };
}
