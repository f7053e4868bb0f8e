import type { Card, RunId } from '@protocol';
import { useEffect, useState } from 'react';
import { keepFresh } from '../engine/changes';
import { ask } from '../engine/request';
import { useFix } from '../fix/askFix';
import { useFixing } from '../fix/Fixing';
import { type Chosen, stepOf } from '../run/choice';
import { isLive } from '../words/status';
import type { Marked } from './codeLook';

/** The line to mark in the script as its file reads now, or with `asRun` in the script as it ran. */
export function useMarkedLine(chosen: Chosen | undefined, asRun: boolean): Marked {
  const { head, cards, state } = useFixing();
  // The lines of the agent's steps count within each step's code. Its script runs only while it is rehearsed.
  const hasLines = cards.some((card) => typeof stepOf(card)?.line === 'number') || head.origin.kind !== 'task';
  const playing = hasLines ? head.run : head.activity?.type === 'rehearsing' && head.rehearsal;
  const running = useRunningLine((isLive(head.status) && !chosen && playing) || undefined);
  const action = hasLines ? undefined : chosen?.action?.began;
  const found = useFix(head.run, action === undefined ? undefined : { type: 'find_action', action }).value;

  const tone = chosen && (chosen.action ?? chosen.step).status !== 'failed' ? 'warning' : 'bad';
  const now = (line: number | null | undefined) => (line && !asRun && state?.as_run ? state.lines[line - 1] : line);
  if (running) return { line: now(running), tone: 'busy' };
  if (hasLines) {
    const line = chosen ? (chosen.action?.line ?? chosen.step.failure?.line ?? chosen.step.line) : head.error?.line;
    return { line: now(line), tone };
  }
  const step = state?.steps[state.of_run[(chosen?.step.number ?? 0) - 1] ?? -1];
  return { line: asRun ? null : (found?.line ?? step?.line), tone };
}

/** The line of the latest action of a run that plays a script, or else of its latest step. */
function useRunningLine(run: RunId | undefined) {
  const [running, setRunning] = useState<{ run: RunId; line: number | null | undefined }>();

  useEffect(() => {
    if (!run) return;
    let since = 0;
    let newest: Card | undefined;
    let latest = { place: -1, line: null as number | null | undefined };

    const load = async (wanted: () => boolean) => {
      const { cards, seq } = await ask({ type: 'get_steps', run, since });
      const card = cards.findLast(stepOf);
      if (card && card.index > (newest?.index ?? -1))
        [newest, latest] = [card, { place: -1, line: stepOf(card)?.line }];
      if (!newest) return;
      const last = (await ask({ type: 'get_actions', run, card: newest.index, since })).changed.at(-1);
      if (last && last[0] >= latest.place) latest = { place: last[0], line: last[1].line };
      since = seq;
      if (wanted()) setRunning({ run, line: latest.line });
    };
    // What keeps a run from being read is shown with the run itself.
    return keepFresh(
      (wanted) => load(wanted).catch(() => {}),
      (event) => event.type === 'run_changed' && event.run === run,
      50,
    );
  }, [run]);

  return running?.run === run ? running?.line : undefined;
}
