import type { ActionView, RunHead, RunId } from '@protocol';
import { useEffect, useEffectEvent, useState } from 'react';
import { ask as request } from '../engine/request';
import type { RerunAsked } from '../rerun/useRerun';
import { isLive } from '../words/status';
import { askForElement } from './askForElement';
import type { useChanges } from './useChanges';

/** An action whose element is to be pointed at. */
type Aim = { run: RunId; action: ActionView };

/** It passes from the screen of a run to the screen of the rerun that brings its page back. */
let travelling: Aim | undefined;

type Means = {
  edit: ReturnType<typeof useChanges>['edit'];
  rerun: (asked: RerunAsked) => Promise<void>;
  attempt: (work: () => Promise<unknown>) => Promise<void>;
  rerunFailed: boolean;
};

/** The way from an action to the page that it met, and from what the user points at there to the script. */
export function usePointing(head: RunHead, { edit, rerun, attempt, rerunFailed }: Means) {
  const [arrived] = useState(() => (travelling?.run === head.origin.parent ? travelling : undefined));
  const [aim, setAim] = useState(arrived);
  const [isAwaited, setAwaited] = useState(arrived !== undefined);
  const [isCancelled, setCancelled] = useState(false);
  const isPaused = isLive(head.status) && head.steering.pace.type === 'paused';

  useEffect(() => {
    if (arrived || rerunFailed) travelling = undefined;
  }, [arrived, rerunFailed]);

  async function ask(aim: Aim) {
    let isMade = false;
    setAim(aim);
    setCancelled(false);
    await attempt(async () => {
      const found = await askForElement(head.run, aim.run, aim.action);
      if (!found) return;
      const { locator, note } = found;
      isMade = await edit({ type: 'point', action: aim.action.began, locator }, { run: aim.run, note });
    });
    setCancelled(!isMade);
  }

  const askOnArrival = useEffectEvent(() => {
    setAwaited(false);
    if (arrived) void ask(arrived);
  });
  useEffect(() => {
    if (isAwaited && isPaused) askOnArrival();
  }, [isAwaited, isPaused]);

  function point(action: ActionView, step: number | null) {
    const aim = { run: head.run, action };
    if (isPaused && !head.elsewhere && action.status === 'running') return void ask(aim);
    travelling = aim;
    const from = step ?? Math.max(1, head.steps);
    // If an edit has taken the action away, the rerun must still not run on to its end.
    void rerun({ from, pauseAtAction: action.began, pauseBefore: action.status === 'failed' ? undefined : from + 1 });
  }

  /** For an action that still waits for its element. The pause stops its timeout. */
  async function pointNow(action: ActionView) {
    await attempt(() => request({ type: 'steer', run: head.run, steer: { type: 'pause' } }));
    await ask({ run: head.run, action });
  }

  return {
    point,
    pointNow,
    pointAgain: aim && isPaused ? () => void ask(aim) : undefined,
    isCancelled: isCancelled && isPaused,
    isAwaited: isAwaited && isLive(head.status),
  };
}
