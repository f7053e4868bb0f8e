import type { Repeat } from '@protocol';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { Notice } from '../parts/Notice';
import { Problem } from '../parts/Problem';

type Props = { repeat: Repeat; onKeepLast: () => Promise<unknown> };

/** Nothing is dropped unasked, since a person may mean to send a form twice. */
export function RepeatNotice({ repeat, onKeepLast }: Props) {
  const { attempt, busy, failure } = useAttempt();
  return (
    <Notice tone="warning" title="A form is sent more than once">
      <p className="prose">{repeat.warning}</p>
      <p className="soft">{repeat.advice}</p>
      {repeat.can_keep_last && (
        <div className="buttons">
          <Button small busy={busy} onClick={() => attempt(onKeepLast)}>
            Keep only the last try
          </Button>
        </div>
      )}
      <Problem failure={failure} />
    </Notice>
  );
}
