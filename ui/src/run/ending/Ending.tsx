import type { RunHead } from '@protocol';
import { PracticeEnding } from '../../consent/PracticeEnding';
import { Notice } from '../../parts/Notice';
import { Value } from '../../parts/Value';
import { Proofs } from '../../task/Proofs';
import { count } from '../../words/amounts';
import { isByHand, isLent, STATUSES } from '../../words/status';
import { CheckLine } from '../CheckLine';
import type { Tab } from '../RunScreen';
import { AfterFailure } from './AfterFailure';
import { AfterSuccess } from './AfterSuccess';
import { Repeats } from './Repeats';

const UNCHECKED = 'The last step worked. Errand has not checked what the other agent did.';

type Props = { head: RunHead; showTab: (tab: Tab) => void; showStep: (step: number) => void };

export function Ending({ head, showTab, showStep }: Props) {
  const { status, error, answer, marks } = head;
  const succeeded = status === 'succeeded';
  const { label, tone } = STATUSES[status];
  const showsResult = succeeded && !answer && !isLent(head.origin) && isShort(head.result);
  if (head.withheld) return <PracticeEnding head={head} withheld={head.withheld} />;
  return (
    <section className="stack" aria-label="Ending">
      <Notice tone={tone} title={succeeded && answer && !isByHand(head.origin) ? 'Answer' : label}>
        {error && <p className="prose">{error.message}</p>}
        {answer && !succeeded && <p className="soft">The model's answer, which may be wrong:</p>}
        {answer && (
          <p className="prose" dir="auto">
            {answer}
          </p>
        )}
        {showsResult && <Value value={head.result} />}
        {succeeded && !answer && !showsResult && head.private !== 'not_kept' && (
          <p className="soft prose">{isLent(head.origin) ? UNCHECKED : 'Every step is done.'}</p>
        )}
        {succeeded && head.practice && (
          <p className="soft">This practice run met nothing that needs your consent, so all of it was really done.</p>
        )}
        <CheckLine head={head} />
        <Proofs points={head.plan} showStep={showStep} />
        {error?.code === 'check_failed' && error.detail && <p className="soft prose">{error.detail}</p>}
        {!succeeded && !head.went_on && marks > 0 && (
          <p className="soft">
            It had already sent {count(marks, 'change')} to the site. Look there before you try again.
          </p>
        )}
        {succeeded ? <AfterSuccess head={head} showTab={showTab} /> : <AfterFailure head={head} showTab={showTab} />}
      </Notice>
      {head.origin.kind === 'recording' && head.script && <Repeats />}
    </section>
  );
}
/** A value, or a few named ones, that can be taken in at a glance. */
function isShort(result: unknown): boolean {
  if (result === null || result === '' || Array.isArray(result)) return false;
  const parts = typeof result === 'object' ? Object.values(result) : [result];
  const isFlat = parts.every((part) => part === null || typeof part !== 'object');
  return isFlat && parts.length > 0 && parts.length <= 6 && parts.join('').length <= 300;
}
