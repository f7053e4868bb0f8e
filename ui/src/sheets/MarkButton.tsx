import type { BatchId, BatchRow } from '@protocol';
import { orTell } from '../history/news';
import { Button } from '../parts/Button';
import { isLive } from '../words/status';
import { askBatches } from './ask';

/** For a row that did not succeed, in a batch at rest. It stays one button, so that it keeps the keyboard. */
export function MarkButton({ batch, row: { row, status, marked_done } }: { batch: BatchId; row: BatchRow }) {
  if (status === 'succeeded' || (status && isLive(status))) return null;
  const words = marked_done ? 'Take back' : status ? 'Mark as done' : 'Leave out';
  const mark = () => askBatches({ type: 'mark_done', batch, rows: [row], is_done: !marked_done });
  return (
    <Button small aria-label={`${words} row ${row}`} onClick={() => orTell('That did not work', mark)}>
      {words}
    </Button>
  );
}
