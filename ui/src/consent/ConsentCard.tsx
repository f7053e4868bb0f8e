import type { Question, RunId } from '@protocol';
import { ask } from '../engine/request';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { Notice } from '../parts/Notice';
import { Problem } from '../parts/Problem';
import { Scroller } from '../parts/Scroller';
import { ActFacts } from './ActFacts';
import { CommandFacts } from './CommandFacts';
import { actOf, wording } from './wording';

type Props = {
  run: RunId;
  question: Question;
  /** Where it is asked for a row of a sheet. `allowAll` answers it for the other rows too. */
  row?: { number: number; allowAll?: () => Promise<unknown> };
};

/** It never takes the keyboard's focus: a key pressed for something else must not give consent. */
export function ConsentCard({ run, question, row }: Props) {
  const { attempt, busy, failure } = useAttempt();
  const { id, site, repeated, about } = question;
  const { heading, text, yes, no } = wording(question);
  const answer = (granted: boolean) => attempt(() => ask({ type: 'answer', run, question: id, granted }));
  const always = () => attempt(() => ask({ type: 'consents', request: { type: 'always', run, question: id } }));
  const step = row ? undefined : actOf(about)?.step;
  const allowAll = row?.allowAll;
  const isRisky = repeated || ['evaluate', 'local_address', 'command'].includes(about.type);
  return (
    <Notice tone="warning" role="alert" title={row ? `Row ${row.number}: ${heading}` : heading}>
      <p className="soft">{text}</p>
      <ActFacts site={site} act={actOf(about)} />
      {about.type === 'evaluate' && (
        <Scroller className="act-form" label="The code">
          <pre className="prose">{about.code}</pre>
        </Scroller>
      )}
      {about.type === 'command' && <CommandFacts {...about} />}
      {repeated && (
        <strong>This was already done once in this {row ? 'row' : 'task'}. Going ahead does it again.</strong>
      )}
      <div ref={row && bringIntoView} className="buttons">
        <Button small primary={!isRisky} busy={busy} onClick={() => answer(true)}>
          {yes}
        </Button>
        {allowAll && (
          <Button
            small
            busy={busy}
            title="The other rows will not ask this, until you stop them."
            onClick={() => attempt(allowAll)}
          >
            {yes} for all rows
          </Button>
        )}
        <Button small primary={isRisky} busy={busy} onClick={() => answer(false)}>
          {no}
        </Button>
        {step && (
          <Button
            small
            busy={busy}
            title={`“${step.title}” of ${step.skill} will not ask again until you change it. You can withdraw this in Settings.`}
            onClick={always}
          >
            Always for this step
          </Button>
        )}
      </div>
      <Problem failure={failure} />
    </Notice>
  );
}

/** Only a lone question, since scrolling for a second would move the first one's buttons under the mouse. */
function bringIntoView(buttons: HTMLElement | null) {
  const question = buttons?.closest('[role=alert]');
  if (document.querySelectorAll('main [role=alert]').length === 1) question?.scrollIntoView({ block: 'nearest' });
}
