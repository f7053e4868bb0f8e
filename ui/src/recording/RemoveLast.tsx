import type { RunId, TakeOverView } from '@protocol';
import { Eraser } from 'lucide-react';
import { useState } from 'react';
import { ask } from '../engine/request';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { Problem } from '../parts/Problem';

/** Under the list of a recording. It is not called “Undo”, since the page keeps what was done to it. */
export function RemoveLast({ run, turn: { removable, marks } }: { run: RunId; turn: TakeOverView }) {
  const { attempt, busy, failure } = useAttempt();
  const [removed, setRemoved] = useState<number>();
  // Until the user does something new.
  const isNews = removed !== undefined && (removable === null || removable < removed);

  async function remove(place: number) {
    await ask({ type: 'by_hand', request: { type: 'remove', run, place } });
    setRemoved(place);
  }

  // With nothing left to remove it stays, since it may have the keyboard.
  if (removable === null && removed === undefined) return null;
  return (
    <>
      <div className="buttons">
        <Button
          small
          icon={Eraser}
          busy={busy || removable === null}
          onClick={() => removable !== null && attempt(() => remove(removable))}
        >
          Remove the last action
        </Button>
      </div>
      <p className={isNews ? 'soft' : 'spoken'} role="status">
        {isNews &&
          'Removed from the steps, but not undone on the page. If it led elsewhere, go back and remove that too.'}
        {isNews && marks > 0 && ' What was sent to the site stays sent.'}
      </p>
      <Problem failure={failure} />
    </>
  );
}
