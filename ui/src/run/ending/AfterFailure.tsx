import type { Code, RunHead } from '@protocol';
import { CircleDot, Info, Pencil, Play, Settings, UserRoundCheck } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../../app/navigation';
import { useFixMoves } from '../../fix/useFixMoves';
import { isFlagged, RunFlag } from '../../mend/RunRepairs';
import { isMendedInSettings, Problem, settingsFor } from '../../parts/Problem';
import { usePlay } from '../../play/usePlay';
import { RecordAgainDialog } from '../../recording/RecordButton';
import { useGoOn } from '../../rerun/useGoOn';
import { draftOf } from '../../task/draftOf';
import { type Move, Moves } from '../Moves';
import type { Tab } from '../RunScreen';
import { seeResult } from './seeResult';

const FAULTS_OF_THE_SCRIPT: Code[] = ['script_syntax', 'script_failed', 'action_failed', 'not_supported'];

/** The ways on from a run that did not succeed, with the likeliest first. */
export function AfterFailure({ head, showTab }: { head: RunHead; showTab: (tab: Tab) => void }) {
  const { run, origin, error, script, went_on } = head;
  const { go, setDraft } = useNavigation();
  const goOn = useGoOn(head);
  const play = usePlay({ script: { type: 'run', value: run }, title: origin.title });
  const fix = useFixMoves(!went_on && isScriptAtFault(head));
  const [isRecording, setRecording] = useState(false);
  const flagged = isFlagged(head);
  const result = (flagged || head.rows.count > 0) && seeResult(head, () => showTab('Result'));
  const pointsFirst = fix.point && !fix.isChanged;

  function editTask() {
    setDraft(draftOf(head));
    go({ screen: 'new-task' });
  }

  const remedies: Move[] = [
    !!error && isMendedInSettings(error) && [Settings, 'Open Settings', () => go(settingsFor(error))],
    (error?.code === 'signed_out' || origin.kind === 'sign_in') && [
      UserRoundCheck,
      'Open Sign-ins',
      () => go({ screen: 'sign-ins' }),
    ],
    pointsFirst && fix.point,
    flagged ? result : goOn.move,
    !pointsFirst && fix.point,
    origin.kind === 'task' && [Pencil, 'Edit and try again', editTask],
    fix.propose,
    origin.kind === 'play' && !!script && (flagged || !goOn.move) && [Play, 'Try again', () => play.start()],
    !flagged && result,
    fix.steps,
    (fix.suggestsRecording || origin.kind === 'recording') && [CircleDot, 'Record it again…', () => setRecording(true)],
    (error?.code === 'internal' || error?.code === 'storage') && [Info, 'Show details', () => showTab('Details')],
  ];

  if (!fix.isKnown) return null;
  return (
    <>
      {pointsFirst && <p>If the site has changed, show Errand what to use now. It remembers that from then on.</p>}
      {flagged && (
        <p>To mend it, open the step that reads the page, choose its sentence and point at the right thing.</p>
      )}
      <Moves
        of="this ending"
        moves={went_on ? [goOn.move, result] : remedies}
        shown={flagged ? 1 : 2}
        leads={!fix.isChanged || !!went_on}
        busy={goOn.busy || play.busy || fix.busy}
      >
        {flagged && script && <RunFlag head={head} script={script} />}
      </Moves>
      <Problem failure={goOn.problem} />
      {play.dialog}
      {isRecording && <RecordAgainDialog head={head} onClose={() => setRecording(false)} />}
    </>
  );
}

function isScriptAtFault({ script, error, origin }: RunHead): boolean {
  if (script === null || error === null) return false;
  // A task's check also fails on a wrong answer, which no change to the script would mend.
  return FAULTS_OF_THE_SCRIPT.includes(error.code) || (error.code === 'check_failed' && origin.kind !== 'task');
}
