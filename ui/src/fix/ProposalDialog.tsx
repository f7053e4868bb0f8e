import type { Proposal, StepRef } from '@protocol';
import { useState } from 'react';
import { Button } from '../parts/Button';
import { Dialog } from '../parts/Dialog';
import { Field } from '../parts/Field';
import { submitOnEnter, takeFocus } from '../parts/keyboard';
import { Notice } from '../parts/Notice';
import { Problem } from '../parts/Problem';
import { CodeChange } from '../script/CodeChange';
import { count, dollars, facts } from '../words/amounts';
import { askFix } from './askFix';
import { useFixing } from './Fixing';
import { useSubmit } from './useSubmit';

type Props = { step: StepRef | null; title?: string; onClose: () => void };

export function ProposalDialog({ step, title, onClose }: Props) {
  const { head, edit, model } = useFixing(true);
  const { submit, busy, failure, forget } = useSubmit();
  const [wish, setWish] = useState('');
  const [proposal, setProposal] = useState<Proposal>();

  async function propose() {
    setProposal(await askFix(head.run, { type: 'propose', wish, step }));
    return false;
  }

  function reword() {
    setProposal(undefined);
    forget();
  }

  const accept = ({ source, base }: Proposal) => edit({ type: 'write', source, by: 'model' }, { base, anyway: true });
  const isFlagged = !!proposal?.warnings.length;
  const label = proposal ? (isFlagged ? 'Accept anyway' : 'Accept') : busy ? 'Thinking…' : 'Propose a change';

  return (
    <Dialog
      title={proposal ? 'Proposed change' : 'Say what should change'}
      lead={proposal ? wish : title && `About “${title}”`}
      wide={!!proposal}
      leave={proposal ? 'Discard' : 'Cancel'}
      actions={
        <>
          {proposal && <Button onClick={reword}>Say it another way</Button>}
          {/* A new button, so that a second press of Enter does not accept what has not been read. */}
          <Button key={String(!proposal)} primary={!isFlagged} type="submit" busy={busy}>
            {label}
          </Button>
        </>
      }
      onSubmit={async (close) => (await submit(() => (proposal ? accept(proposal) : propose()))) && close()}
      onClose={onClose}
    >
      {proposal ? (
        <Proposed proposal={proposal} model={model} />
      ) : (
        <Field
          label="What should change?"
          hint="The model is sent this, the script and the page. Nothing changes until you accept."
        >
          {(control) => (
            <textarea
              {...control}
              dir="auto"
              rows={3}
              value={wish}
              placeholder="Close the newsletter box first"
              onChange={(event) => setWish(event.target.value)}
              onKeyDown={submitOnEnter}
            />
          )}
        </Field>
      )}
      <Problem failure={failure} />
    </Dialog>
  );
}

function Proposed({ proposal, model }: { proposal: Proposal; model: string | null | undefined }) {
  const { explanation, changes, warnings, base, source, usage } = proposal;
  return (
    <>
      <p className="prose" dir="auto" tabIndex={-1} ref={takeFocus}>
        {explanation}
      </p>
      {warnings.length > 0 && (
        <Notice tone="warning" role="alert">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Notice>
      )}
      <ul className="fix-changes" aria-label="What it changes">
        {[...new Set(changes)].map((change) => (
          <li key={change}>{change}</li>
        ))}
      </ul>
      <CodeChange before={base} after={source} startsOpen={warnings.length > 0} />
      <p className="soft">
        {facts(
          model?.startsWith('scripted/') ? 'Scripted replies, not a model' : model,
          count(usage.model_calls, 'request'),
          usage.cost > 0 && dollars(usage.cost),
        )}
      </p>
    </>
  );
}
