import type { Failure, Pointed, Pointer } from '@protocol';
import { Crosshair } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useRef, useState } from 'react';
import { toFailure } from '../engine/request';
import { Button } from '../parts/Button';
import type { PointingRequest } from './pointing';
import { placed, Stage, spotOf } from './Stage';
import { useWheel } from './useWheel';

const STRIDES: Record<string, number> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  PageDown: 10,
  PageUp: -10,
};

/** The live view, in which the user picks an element. The page hears nothing of it. */
export function PointedBrowser({ request: { run, prompt, look, end } }: { request: PointingRequest }) {
  const surface = useRef<HTMLDivElement>(null);
  const hint = useId();
  const { pointed, failure, point, settle } = usePointer(look);
  const index = useRef<number>(undefined);
  useEffect(() => surface.current?.focus(), []);
  useWheel(surface, (by, event) => point({ type: 'scrolled', at: spotOf(event, event.currentTarget as Element), by }));

  async function pick() {
    const chosen = await settle();
    if (chosen) end(chosen);
  }

  function onKeyDown(event: KeyboardEvent) {
    const stride = STRIDES[event.key];
    if (stride) {
      index.current = (index.current ?? (stride > 0 ? -1 : 0)) + stride;
      point({ type: 'nth', index: index.current });
    } else if (event.key === 'Enter' || event.key === ' ') void pick();
    else if (event.key === 'Escape') end();
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div className="live-banner live-asking" data-tone="busy">
        <Crosshair size={16} aria-hidden />
        <div className="live-banner-words">
          <strong dir="auto">{prompt}</strong>
          <p id={hint} className="soft" role={failure && 'alert'}>
            {failure?.message ??
              'Click it, or find it with the arrow keys and press Enter. Nothing is pressed on the page.'}
          </p>
        </div>
        <Button small onClick={() => end()}>
          Cancel
        </Button>
      </div>
      <Stage run={run}>
        <div
          ref={surface}
          className="live-surface live-pointing"
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
          tabIndex={0}
          aria-label={prompt}
          aria-describedby={hint}
          onKeyDown={onKeyDown}
          onMouseMove={(event) => point({ type: 'at', at: spotOf(event, event.currentTarget) })}
          onClick={(event) => {
            point({ type: 'at', at: spotOf(event, event.currentTarget) });
            void pick();
          }}
        >
          {pointed?.area && (
            <div
              className="live-outline"
              style={placed(pointed.area)}
              data-high={pointed.area.y < 0.08}
              data-far={pointed.area.x > 0.6}
            >
              <bdi className="one-line">{pointed.name}</bdi>
            </div>
          )}
          <p className="spoken" role="status">
            {pointed?.name}
          </p>
        </div>
      </Stage>
    </>
  );
}

/** One question is under way at a time, and only the latest waits behind it. */
function usePointer(find: PointingRequest['look']) {
  const [pointed, setPointed] = useState<Pointed>();
  const [failure, setFailure] = useState<Failure>();
  const next = useRef<Pointer>(undefined);
  const picking = useRef(false);
  const latest = useRef(Promise.resolve<Pointed | undefined>(undefined));

  async function look() {
    const pointer = next.current;
    next.current = undefined;
    try {
      const found = (pointer && (await find(pointer))) ?? undefined;
      setPointed(found);
      setFailure(undefined);
      return found;
    } catch (error) {
      setPointed(undefined);
      setFailure(toFailure(error));
      return undefined;
    }
  }

  function point(pointer: Pointer) {
    if (picking.current) return;
    const waiting = next.current;
    if (!waiting) latest.current = latest.current.then(look);
    next.current =
      waiting?.type === 'scrolled' && pointer.type === 'scrolled'
        ? { ...pointer, by: { x: waiting.by.x + pointer.by.x, y: waiting.by.y + pointer.by.y } }
        : pointer;
  }

  /** The mouse moves on after a click, which must not change what was picked. */
  async function settle() {
    picking.current = true;
    const found = await latest.current;
    picking.current = false;
    return found;
  }

  return { pointed, failure, point, settle };
}
