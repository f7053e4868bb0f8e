import type { RunId } from '@protocol';
import { Table2 } from 'lucide-react';
import { useNavigation } from '../app/navigation';
import { orTell } from '../history/news';
import { Button } from '../parts/Button';
import { askResults } from './ask';

/** Leads to the card that holds a run's result, or to the run if it is on none. */
export function ResultLink({ run, atChanges }: { run: RunId; atChanges?: boolean }) {
  const { go } = useNavigation();
  async function open() {
    const { card } = await askResults({ type: 'find', name: run });
    go(card === null ? { screen: 'run', run } : { screen: 'result', card, changesOf: atChanges ? run : undefined });
  }
  return (
    <Button small icon={Table2} onClick={() => orTell('The result is no longer kept', open)}>
      See the result
    </Button>
  );
}
