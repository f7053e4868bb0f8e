import type { Repair } from '@protocol';
import { useState } from 'react';
import { useSubmit } from '../fix/useSubmit';
import { Button } from '../parts/Button';
import { Dialog } from '../parts/Dialog';
import { takeFocus } from '../parts/keyboard';
import { Notice } from '../parts/Notice';
import { Problem } from '../parts/Problem';
import { CodeChange } from '../script/CodeChange';
import { count } from '../words/amounts';
import { askMend } from './useRepairs';

type Props = { script: string; repair: Repair | undefined };

/** Stays mounted when the offer has gone, to say what became of it. */
export function RepairOffer({ script, repair }: Props) {
  const [shown, setShown] = useState<Repair>();
  const [outcome, setOutcome] = useState<string>();
  return (
    <>
      {repair && (
        <section aria-label="Repair">
          <Notice tone="warning" title="The site has changed">
            <p className="prose">
              Errand mended {count(repair.mends.length, 'thing')} to finish the run. The skill itself is not changed
              until you keep the repair.
            </p>
            <div className="buttons">
              <Button small primary onClick={() => setShown(repair)}>
                Review the repair
              </Button>
            </div>
          </Notice>
        </section>
      )}
      {!repair && outcome && (
        <Notice tone="quiet" role="status">
          <p className="prose">{outcome}</p>
        </Notice>
      )}
      {shown && <Review script={script} repair={shown} onDone={setOutcome} onClose={() => setShown(undefined)} />}
    </>
  );
}

type ReviewProps = { script: string; repair: Repair; onDone: (outcome: string) => void; onClose: () => void };

function Review({ script, repair: { run, mends, before, after }, onDone, onClose }: ReviewProps) {
  const { submit, busy, failure } = useSubmit();
  const decide = (type: 'accept' | 'discard', outcome: string) =>
    submit(async () => {
      await askMend(script, { type, run });
      onDone(outcome);
      return true;
    });
  const keep = () => decide('accept', "The repair passed the skill's examples, and is now its new version.");
  const discard = async () => (await decide('discard', 'The repair is dropped. The skill is as it was.')) && onClose();

  return (
    <Dialog
      title="Keep this repair?"
      lead="It becomes the skill's new version if it passes the skill's examples. The old version is kept."
      wide
      leave="Not now"
      actions={
        <>
          <Button busy={busy} onClick={discard}>
            Discard
          </Button>
          <Button primary type="submit" busy={busy}>
            {busy ? 'Checking…' : 'Keep as new version'}
          </Button>
        </>
      }
      onSubmit={async (close) => (await keep()) && close()}
      onClose={onClose}
    >
      <section className="stack" aria-label="What was mended" tabIndex={-1} ref={takeFocus}>
        {[...new Set(mends.map(({ step }) => step))].map((step) => (
          <div key={step}>
            <h3>{step === null ? 'Outside any step' : `Step ${step}`}</h3>
            <ul className="fix-changes">
              {[...new Set(mends.filter((mend) => mend.step === step).map(({ text }) => text))].map((text) => (
                <li key={text} dir="auto">
                  {text}
                </li>
              ))}
            </ul>
          </div>
        ))}
      </section>
      <CodeChange before={before} after={after} startsOpen={mends.some((mend) => mend.by_model)} />
      <Problem failure={failure} />
    </Dialog>
  );
}
