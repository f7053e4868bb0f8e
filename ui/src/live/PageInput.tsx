import type { BrowserView, MouseButton } from '@protocol';
import { type FormEvent, type MouseEvent as ReactMouseEvent, type RefObject, useEffect, useRef } from 'react';
import { heldKeys, type Send } from './gestures';
import { isComposing, isCopy, isPaste, isToAddress, keystroke, shortcut } from './keys';
import { spotOf } from './Stage';
import { useWheel } from './useWheel';

const BUTTONS: MouseButton[] = ['left', 'middle', 'right'];

type Props = {
  view: BrowserView;
  send: Send;
  /** A text box that nobody sees. Only a real one gets accents, input methods and the clipboard from the system. */
  keys: RefObject<HTMLTextAreaElement | null>;
  toAddress: () => void;
};

/** Lies over the live view, and passes the mouse and the keyboard on to the page. */
export function PageInput({ view, send, keys, toAddress }: Props) {
  const surface = useRef<HTMLDivElement>(null);
  const dragging = useRef<AbortController>(undefined);
  const keysDown = useRef(new Set<string>());
  useEffect(() => () => dragging.current?.abort(), []);

  const pointer = (event: MouseEvent) => ({ at: spotOf(event, surface.current as Element), held: heldKeys(event) });
  useWheel(surface, (by, event) => send({ type: 'wheel', ...pointer(event), by }));

  function turn(type: 'mouse_down' | 'mouse_up', event: MouseEvent) {
    const button = BUTTONS[event.button];
    if (button) send({ type, ...pointer(event), button, count: Math.max(1, event.detail) });
    else if (type === 'mouse_up') send({ type: event.button === 3 ? 'back' : 'forward' });
  }

  function onMouseDown({ nativeEvent: event }: ReactMouseEvent) {
    event.preventDefault();
    const { x, y } = pointer(event).at;
    // An input method shows its choices beside the box.
    if (keys.current) Object.assign(keys.current.style, { left: `${x * 100}%`, top: `${y * 100}%` });
    keys.current?.focus({ preventScroll: true });
    turn('mouse_down', event);
    if (dragging.current) return;
    // A drag goes on outside the page.
    dragging.current = new AbortController();
    const { signal } = dragging.current;
    addEventListener('mousemove', (moved) => send({ type: 'mouse_move', ...pointer(moved) }), { signal });
    addEventListener('mouseup', onMouseUp, { signal });
  }

  function onMouseUp(event: MouseEvent) {
    turn('mouse_up', event);
    if (event.buttons & ~([1, 4, 2][event.button] ?? 0)) return;
    dragging.current?.abort();
    dragging.current = undefined;
  }

  function onKeyDown(event: KeyboardEvent, box: HTMLTextAreaElement) {
    if (event.key === 'F6' || isComposing(event) || isPaste(event)) return;
    if (isCopy(event)) {
      // The system copies what is selected in the box.
      box.value = view.selection;
      box.select();
    } else event.preventDefault();
    const forBrowser = shortcut(event, view);
    if (isToAddress(event)) toAddress();
    else if (forBrowser) send(forBrowser);
    else {
      keysDown.current.add(event.code);
      send({ type: 'key_down', stroke: keystroke(event) });
    }
  }

  function onInput({ nativeEvent, currentTarget }: FormEvent<HTMLTextAreaElement>) {
    const { inputType, data, isComposing: unfinished } = nativeEvent as InputEvent;
    if (unfinished || inputType.includes('Composition')) return;
    if (inputType === 'insertText' && data) send({ type: 'insert', text: data });
    currentTarget.value = '';
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the text box inside it is its keyboard side
    <div
      ref={surface}
      className="live-surface"
      style={{ cursor: view.cursor || 'default' }}
      onMouseDown={onMouseDown}
      onMouseMove={(event) => dragging.current ?? send({ type: 'mouse_move', ...pointer(event.nativeEvent) })}
      onContextMenu={(event) => event.preventDefault()}
    >
      <textarea
        ref={keys}
        className="live-keys"
        aria-label="The page. Keys go to it. Press F6 to leave it."
        autoComplete="off"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        onKeyDown={(event) => onKeyDown(event.nativeEvent, event.currentTarget)}
        onKeyUp={({ nativeEvent: event }) => {
          if (keysDown.current.delete(event.code)) send({ type: 'key_up', stroke: keystroke(event) });
        }}
        onInput={onInput}
        onCompositionUpdate={({ data }) => send({ type: 'compose', text: data })}
        onCompositionEnd={({ data, currentTarget }) => {
          send({ type: data ? 'insert' : 'compose', text: data });
          currentTarget.value = '';
        }}
        onPaste={(event) => {
          event.preventDefault();
          send({ type: 'paste', text: event.clipboardData.getData('text/plain') });
        }}
      />
    </div>
  );
}
