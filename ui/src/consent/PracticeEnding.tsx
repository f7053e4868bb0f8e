import type { Question, RunHead } from '@protocol';
import { Notice } from '../parts/Notice';
import { Problem } from '../parts/Problem';
import { useGoOn } from '../rerun/useGoOn';
import { Moves } from '../run/Moves';
import { count } from '../words/amounts';
import { ActFacts } from './ActFacts';
import { actOf } from './wording';

/** The end of a practice run, which must not read as the chore having been done. */
export function PracticeEnding({ head, withheld }: { head: RunHead; withheld: Question }) {
  const { move, busy, problem } = useGoOn(head);
  return (
    <section aria-label="Ending">
      <Notice tone="quiet" title="Only practice: the chore is not done">
        <p className="soft">It stopped here, and did not send this.</p>
        {!actOf(withheld.about)?.control && <strong dir="auto">{withheld.title}</strong>}
        <ActFacts site={withheld.site} act={actOf(withheld.about)} />
        {head.marks > 0 && (
          <p className="soft">On the way it made {count(head.marks, 'other change')}, such as filling a basket.</p>
        )}
        <Moves of="this ending" moves={[move]} shown={1} leads busy={busy} />
        <Problem failure={problem} />
      </Notice>
    </section>
  );
}
