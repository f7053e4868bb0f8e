import { Crosshair, Play, Undo2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { usePointingRequest } from '../live/pointing';
import { Button } from '../parts/Button';
import { Problem } from '../parts/Problem';
import { useFixing } from './Fixing';

/** Says what was last changed, and offers the next move: to go on from where the change begins. */
export function ChangeBar() {
  const { head, state, made, undo, work, going, canFix, unsaved, pointAgain, isAwaited, isCancelled } = useFixing();
  const isPointing = usePointingRequest(head.run) !== undefined;
  const last = made.at(-1);
  const goOnButton = useRef<HTMLButtonElement>(null);
  const againButton = useRef<HTMLButtonElement>(null);

  // The field or the live view that had the keyboard has just gone.
  useEffect(() => {
    if (document.activeElement !== document.body) return;
    if (isCancelled) againButton.current?.focus();
    else if (last) goOnButton.current?.focus();
  }, [last, isCancelled]);

  const starts = [state?.go_on_from, ...made.map(({ step }) => step)].filter((step) => typeof step === 'number');
  // A recording that worked has done its chore, and going on would do it again.
  const isDone = head.origin.kind === 'recording' && head.status === 'succeeded';
  const from = canFix && !isDone && !state?.problem && !unsaved && starts.length > 0 ? Math.min(...starts) : undefined;
  const hasChanged = typeof state?.as_run === 'string' && !head.went_on;
  const words =
    (isAwaited && 'Bringing the page back, so that you can point at it…') ||
    (last && `${last.note}.${last.undo === null ? '' : ' This is saved.'}`) ||
    (isCancelled && 'Nothing is changed. The run waits for you.') ||
    (hasChanged && 'The file has changed since this run.');
  const problem = work.failure ?? going.problem;

  function goOn(from: number) {
    const params = Object.assign({}, ...made.map((change) => change.params));
    void going.rerun({ from, with: { type: 'script', value: { type: 'run', value: head.run } }, params });
  }

  return (
    <section className="change-bar stack" aria-label="Changes" hidden={isPointing || (!words && !problem)}>
      {words && (
        <div className="change-bar-row card">
          <p role="status" className="prose" dir="auto">
            {words}
          </p>
          <div className="buttons">
            {(last || isCancelled) && pointAgain && (
              <Button ref={againButton} small icon={Crosshair} onClick={pointAgain}>
                Point again
              </Button>
            )}
            {last && (
              <Button small icon={Undo2} busy={work.busy} onClick={() => work.attempt(undo)}>
                Undo
              </Button>
            )}
            {from !== undefined && !isAwaited && (last || !isCancelled) && (
              <Button ref={goOnButton} small primary icon={Play} busy={going.busy} onClick={() => goOn(from)}>
                {from > head.steps ? 'Go on with the change' : `Go on from step ${from}`}
              </Button>
            )}
          </div>
        </div>
      )}
      <Problem failure={problem} />
    </section>
  );
}
