import type { StepStatus, StepView } from '@protocol';
import { Code } from 'lucide-react';
import { memo, useState } from 'react';
import { Mark } from '../../parts/Mark';
import { Thumbnail } from '../../parts/Thumbnail';
import { CodeView } from '../../script/CodeView';
import { count, duration, facts } from '../../words/amounts';
import type { Tone, Waiting } from '../../words/status';
import type { Choice, Choose } from '../choice';
import { ActionList, RoomForActions } from './ActionList';
import { StepMoves } from './StepMoves';
import { StepOutput } from './StepOutput';
import './StepCard.css';

const MARKS: Record<StepStatus | Waiting, { tone: Tone; label: string }> = {
  running: { tone: 'busy', label: 'Under way' },
  question: { tone: 'warning', label: 'Waiting for you' },
  paused: { tone: 'warning', label: 'Paused' },
  'paused-before': { tone: 'warning', label: 'Paused before this step' },
  succeeded: { tone: 'good', label: 'Done' },
  failed: { tone: 'bad', label: 'Failed' },
  stopped: { tone: 'quiet', label: 'Not finished' },
};

type Props = {
  index: number;
  step: StepView;
  open: boolean;
  /** Set when this card is the chosen one. */
  choice: Choice | undefined;
  choose: Choose;
  waiting: Waiting | undefined;
  /** The message that the run's ending gives, which the card need not repeat. */
  explained: string | undefined;
  /** An ending or a question below has the moves, so a step shows its own only when it is chosen. */
  quiet: boolean;
};

export const StepCard = memo(function StepCard(props: Props) {
  const { index, step, open, choice, choose, waiting } = props;
  const mark = MARKS[step.status === 'running' && waiting ? waiting : step.status];
  const hasRoomForCount = step.status === 'succeeded' && !step.carried;
  const wholeStepChosen = choice !== undefined && choice.action === undefined;
  return (
    <article className="step card" data-chosen={choice !== undefined}>
      <button
        type="button"
        className="step-summary"
        aria-expanded={open}
        onClick={() => choose(wholeStepChosen ? undefined : { card: index })}
      >
        <Mark {...mark} />
        <span className="step-words">
          <span className={open ? 'step-title prose' : 'step-title two-lines'} dir="auto">
            {step.title}
          </span>
          <span className="soft">
            {facts(
              step.number !== null && `Step ${step.number}`,
              step.status !== 'succeeded' && mark.label,
              step.carried ? 'Carried over' : step.ended !== null && duration(step.ended - step.began),
              hasRoomForCount && step.action_count > 0 && count(step.action_count, 'action'),
            )}
          </span>
        </span>
        {step.picture && <Thumbnail id={step.picture.id} />}
      </button>
      {open && <StepBody {...props} />}
    </article>
  );
});

function StepBody({ index, step, choice, choose, explained, quiet }: Props) {
  const [showsCode, setShowsCode] = useState(false);
  const action = choice?.action === undefined ? undefined : step.actions[choice.action];

  function toggleCode() {
    setShowsCode(!showsCode);
    // Otherwise the next step would close this card under the reader.
    if (!choice) choose({ card: index });
  }

  return (
    <div className="step-body stack">
      {step.reasoning && (
        <p className="soft prose" dir="auto">
          {step.reasoning}
        </p>
      )}
      {step.actions.length === 0 && step.action_count > 0 && <RoomForActions count={step.action_count} />}
      {step.actions.length > 0 && (
        <ActionList
          step={step.number}
          actions={step.actions}
          chosen={choice?.action}
          onChoose={(place) => choose({ card: index, action: place })}
        />
      )}
      {step.failure && step.failure.message !== explained && (
        <p className="step-failure prose">{step.failure.message}</p>
      )}
      <StepOutput lines={step.output} />
      {(!quiet || choice) && (
        <StepMoves step={step} code={!!step.code && [Code, showsCode ? 'Hide code' : 'Show code', toggleCode]} />
      )}
      {step.code && showsCode && (
        <div className="step-code">
          <CodeView
            label="The step's code"
            source={step.code}
            line={action?.line ?? step.failure?.line}
            failed={action ? action.status === 'failed' : true}
          />
        </div>
      )}
    </div>
  );
}
