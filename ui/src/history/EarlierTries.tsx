import type { FoundRun } from '@protocol';
import { useState } from 'react';
import { Button } from '../parts/Button';
import { HistoryRow } from './HistoryRow';
import { useAmong } from './useAmong';

/** A run, and below it on request the runs of its task that did not succeed, if the list has left them out. */
export function WithEarlierTries({ found, isFolded }: { found: FoundRun; isFolded: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const { earlier_tries: tries, summary } = found;
  return (
    <>
      <HistoryRow found={found}>
        {isFolded && tries.length > 0 && (
          <div className="history-under">
            <Button small aria-expanded={isOpen} aria-description={summary.title} onClick={() => setOpen(!isOpen)}>
              {isOpen ? 'Hide' : 'Show'} {earlierTries(found)}
            </Button>
          </div>
        )}
      </HistoryRow>
      {isFolded && isOpen && <Tries of={found} />}
    </>
  );
}

function Tries({ of }: { of: FoundRun }) {
  return useAmong(of.earlier_tries)?.map((found) => <HistoryRow key={found.summary.run} found={found} isEarlierTry />);
}

export function earlierTries({ earlier_tries: { length } }: FoundRun): string {
  return length === 1 ? '1 earlier try' : `${length} earlier tries`;
}
