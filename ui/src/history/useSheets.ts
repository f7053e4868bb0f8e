import type { BatchSummary, FoundRun } from '@protocol';
import { useBatchList } from '../sheets/ask';
import { isRunChange } from './ask';

/** Gives the sheet that a run stands for, in a list that has one run for each. A pinned run stands for itself. */
export function useSheets(runs: FoundRun[]): (found: FoundRun) => BatchSummary | undefined {
  const hasRows = runs.some(({ started_by }) => started_by?.type === 'batch');
  const { value: batches = [] } = useBatchList((event) => hasRows && isRunChange(event));
  return ({ summary, started_by }) =>
    started_by?.type === 'batch' && !summary.pinned
      ? batches.find(({ batch }) => batch === started_by.batch)
      : undefined;
}
