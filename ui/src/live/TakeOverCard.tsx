import type { RunHead, TakeOverView } from '@protocol';
import { Hand } from 'lucide-react';
import { useState } from 'react';
import { ask } from '../engine/request';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { Problem } from '../parts/Problem';
import { RemoveLast } from '../recording/RemoveLast';
import { Phrases } from '../run/Phrases';
import { count, facts } from '../words/amounts';
import { isByHand } from '../words/status';
import './TakeOverCard.css';

/** What the user did while they had taken over. */
export function TakeOverCard({ head, turn }: { head: RunHead; turn: TakeOverView }) {
  const { id, sentences, marks, ended, kept } = turn;
  const { attempt, busy, failure } = useAttempt();
  const [saved, setSaved] = useState(false);
  const canKeep =
    ended && !kept && !saved && sentences.length > 0 && head.script !== null && head.origin.kind === 'play';

  async function keep() {
    await ask({ type: 'keep_steps', run: head.run, turn: id });
    setSaved(true);
  }

  return (
    <article className="turn card">
      <Hand size={16} aria-hidden />
      <div className="stack">
        <div>
          <h2>{isByHand(head.origin) ? 'What you did' : ended ? 'You took over' : 'You are in control'}</h2>
          <p className="soft" role="status">
            {facts(
              sentences.length === 0 && (ended ? 'You changed nothing' : 'What you do is listed here'),
              marks > 0 && `Sent ${count(marks, 'change')} to the site`,
              (kept || saved) && !isByHand(head.origin) && 'Kept as steps of the script',
            )}
          </p>
        </div>
        {sentences.length > 0 && (
          <ol>
            {[...sentences.entries()].map(([place, sentence]) => (
              <li key={place}>
                <Phrases sentence={sentence} />
              </li>
            ))}
          </ol>
        )}
        {head.origin.kind === 'recording' && !ended && !head.elsewhere && <RemoveLast run={head.run} turn={turn} />}
        {canKeep && (
          <div className="buttons">
            <Button small busy={busy} onClick={() => attempt(keep)}>
              Keep as steps
            </Button>
          </div>
        )}
        <Problem failure={failure} />
      </div>
    </article>
  );
}
