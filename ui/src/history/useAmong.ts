import type { RunId } from '@protocol';
import { useLatest } from '../engine/useLatest';
import { useHistory } from './ask';
import { NOTHING_CHOSEN, toFilter } from './filter';

/** These runs as History lists them, newest first, without those that were deleted. */
export function useAmong(runs: RunId[]) {
  const filter = { ...toFilter(NOTHING_CHOSEN), among: runs };
  return useLatest(useHistory({ type: 'find', filter, limit: runs.length }).value);
}
