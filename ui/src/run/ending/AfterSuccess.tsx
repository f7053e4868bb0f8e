import type { RunHead } from '@protocol';
import { ArrowRight, BookmarkPlus, CalendarClock, Sheet } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../../app/navigation';
import { ScheduleDialog } from '../../schedules/ScheduleDialog';
import { useNewSheet } from '../../sheets/draft';
import { isOfSkill } from '../../skills/save/SaveButton';
import { SaveDialog } from '../../skills/save/SaveDialog';
import { type Move, Moves } from '../Moves';
import type { Tab } from '../RunScreen';
import { seeResult } from './seeResult';

/** To look at what a run found, and to have the chore done again. */
export function AfterSuccess({ head, showTab }: { head: RunHead; showTab: (tab: Tab) => void }) {
  const { run, origin, script, title, marks, mends } = head;
  const [dialog, open] = useState<'save' | 'schedule'>();
  const { go } = useNavigation();
  const newSheet = useNewSheet();
  const close = () => open(undefined);
  const canRepeat = script !== null && origin.kind !== 'rehearsal';
  const result = seeResult(head, () => showTab('Result'));
  const save: Move = canRepeat && !isOfSkill(script) && [BookmarkPlus, 'Save as skill', () => open('save')];
  const moves: Move[] = [
    origin.model === 'scripted/tour' && [ArrowRight, 'What next?', () => go({ screen: 'new-task' })],
    origin.kind === 'sign_in' && [ArrowRight, 'Start a task', () => go({ screen: 'new-task' })],
    // A chore is recorded in order to keep it.
    ...(origin.kind === 'recording' ? [save, result] : [result, save]),
    canRepeat && [CalendarClock, 'Schedule…', () => open('schedule')],
    canRepeat &&
      (marks > 0 || Object.keys(origin.params).length > 0) && [
        Sheet,
        'For each row of a sheet…',
        () => newSheet({ script: { ref: { type: 'run', value: run }, title } }),
      ],
  ];
  return (
    <>
      {/* After a mend, the main thing is the repair that is offered below. */}
      <Moves of="this ending" moves={moves} shown={2} leads={!!(result || save) && mends.length === 0} />
      {dialog === 'save' && <SaveDialog run={run} onClose={close} />}
      {dialog === 'schedule' && <ScheduleDialog target={{ type: 'run', run }} onClose={close} />}
    </>
  );
}
