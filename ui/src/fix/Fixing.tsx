import type { Card, RunHead, StepPlace, StepRef } from '@protocol';
import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { useAnswer } from '../engine/useAnswer';
import { useAttempt } from '../engine/useAttempt';
import { canRerun, useRerun } from '../rerun/useRerun';
import { isLive } from '../words/status';
import { AddDialog } from './AddDialog';
import { ProposalDialog } from './ProposalDialog';
import { RenameDialog } from './RenameDialog';
import { useChanges } from './useChanges';
import { usePointing } from './usePointing';
import { useScriptState } from './useScriptState';
import { useUnsaved } from './useUnsaved';
import { WarningDialog } from './WarningDialog';
import './fix.css';

export type ScriptTab = 'Steps' | 'Code' | 'Versions';

type Form =
  | { type: 'rename'; step: StepRef; title: string }
  | { type: 'add'; place: StepPlace; where: string }
  | { type: 'propose'; step: StepRef | null; title?: string };

type Props = { head: RunHead; cards: Card[]; onShowScript: () => void; children: ReactNode };

function useFixingState({ head, cards, onShowScript }: Props) {
  const { state, failure, reload, want } = useScriptState(head);
  const changes = useChanges(head.run, state, reload);
  const [work, going] = [useAttempt(), useRerun(head.run)];
  const means = { edit: changes.edit, rerun: going.rerun, attempt: work.attempt, rerunFailed: !!going.problem };
  const [form, open] = useState<Form>();
  const [scriptTab, setScriptTab] = useState<ScriptTab>('Steps');
  const { value: stored, failure: unread } = useAnswer({ type: 'get_settings' });
  const isBeingWritten = head.origin.kind === 'task' && isLive(head.status);
  return {
    head,
    cards,
    state,
    failure,
    want,
    ...changes,
    ...useUnsaved(head.run, state),
    ...usePointing(head, means),
    /** Changes that have no form of their own to show a failure in. */
    work,
    going,
    form,
    open,
    scriptTab,
    setScriptTab,
    showScript(tab: ScriptTab) {
      setScriptTab(tab);
      onShowScript();
    },
    /** The one that proposes changes. It is null if none is set, and absent until that is known. */
    model: unread ? null : stored?.settings.model,
    canEdit: head.script !== null && !isBeingWritten,
    /** The steps of a run that is working move under the pointer. */
    canFix: head.script !== null && !isBeingWritten && head.status !== 'running' && canRerun(head),
  };
}

const FixingContext = createContext<ReturnType<typeof useFixingState> | null>(null);

/** All that the parts of a run's screen need to change its script. */
export function Fixing(props: Props) {
  const fixing = useFixingState(props);
  const { form, warning } = fixing;
  const close = () => fixing.open(undefined);
  return (
    <FixingContext value={fixing}>
      {props.children}
      {form?.type === 'rename' && <RenameDialog {...form} onClose={close} />}
      {form?.type === 'add' && <AddDialog {...form} onClose={close} />}
      {form?.type === 'propose' && <ProposalDialog {...form} onClose={close} />}
      {warning && <WarningDialog {...warning} />}
    </FixingContext>
  );
}

/** With `needsScript`, the script is read and kept fresh from then on. */
export function useFixing(needsScript = false) {
  const fixing = use(FixingContext);
  const want = fixing?.want;
  useEffect(() => {
    if (needsScript) want?.();
  }, [needsScript, want]);
  if (!fixing) throw new Error('useFixing is for components inside Fixing');
  return fixing;
}
