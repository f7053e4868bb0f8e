import { Crosshair, List, MessageSquare } from 'lucide-react';
import { failedCard, stepOf } from '../run/choice';
import type { Move } from '../run/Moves';
import { useActions } from '../run/useActions';
import { useFix } from './askFix';
import { useFixing } from './Fixing';

/** The ways to mend the script of a run that has ended, if the script `isAtFault`. */
export function useFixMoves(isAtFault: boolean) {
  const { head, cards, state, failure, canFix, open, point, showScript, going, model } = useFixing(isAtFault);
  const isOffered = isAtFault && canFix;
  const card = failedCard(head, cards);
  const { number = null, title, action_count } = stepOf(card) ?? {};
  const mayPoint = isOffered && head.error?.code === 'action_failed' && !!action_count;
  const actions = useActions(head.run, mayPoint ? card?.index : undefined);
  const failed = actions.findLast((action) => action.status === 'failed');
  const found = useFix(head.run, failed && { type: 'find_action', action: failed.began });
  const step = number === null ? null : ({ type: 'run', value: number } as const);

  const moves: Record<'point' | 'propose' | 'steps', Move> = {
    point: !!failed && !!found.value?.is_aimed && [Crosshair, 'Point at the right one', () => point(failed, number)],
    propose: isOffered &&
      !!model && [MessageSquare, 'Say what should change', () => open({ type: 'propose', step, title })],
    steps: isAtFault && [List, 'Show the script', () => showScript(state?.problem ? 'Code' : 'Steps')],
  };
  const isFound = actions.length > 0 && (!failed || found.value !== undefined || !!found.failure);
  return {
    ...moves,
    /** Until then the main move could change under the mouse. */
    isKnown: model !== undefined && (!mayPoint || (isFound && !!(state ?? failure))),
    /** With no model, showing the chore again is the way past what pointing cannot mend. */
    suggestsRecording: isOffered && model === null,
    isChanged: typeof state?.as_run === 'string',
    busy: going.busy,
  };
}
