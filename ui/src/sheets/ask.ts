import type { BatchId, BatchRequest, BatchResponse, BatchSummary, BatchView, Event, Failure } from '@protocol';
import { useEffect, useState } from 'react';
import { keepFresh } from '../engine/changes';
import { family } from '../engine/family';
import { toFailure } from '../engine/request';

type Answers = {
  preview: 'preview';
  start: 'started';
  go_on: 'started';
  redo: 'started';
  get: 'batch';
  list: 'batches';
};

const { ask: askBatches, use: useBatches } = family<BatchRequest, BatchResponse, Answers>(
  (request) => ({ type: 'batches', request }),
  ({ type }) => type === 'batch_changed',
);

export { askBatches };

/** The end of a batch that another process plays is not announced here. */
const LOOK_EVERY = 1000;

/** All batches, looked at again for as long as one is being played. */
export function useBatchList(matters: (event: Event) => boolean) {
  const answer = useBatches({ type: 'list' }, matters);
  const [later, setLater] = useState<{ since: unknown; value: BatchSummary[] }>();
  const since = answer.value;
  const value = later && later.since === since ? later.value : since;
  useEffect(() => {
    if (!value?.some(({ status }) => status === 'running')) return;
    const look = () =>
      askBatches({ type: 'list' }).then(
        (value) => setLater({ since, value }),
        () => {},
      );
    const timer = setTimeout(look, LOOK_EVERY);
    return () => clearTimeout(timer);
  }, [since, value]);
  return { value, failure: answer.failure };
}

export const ROWS_ON_A_PAGE = 50;

type Shown = { onlyTroubled?: boolean; skip?: number; row?: number };

/** A batch with some of its rows. While other rows are on their way, the last ones stay. */
export function useBatch(batch: BatchId, { onlyTroubled = false, skip = 0, row }: Shown) {
  const [state, setState] = useState<{ view?: BatchView; failure?: Failure }>({});
  useEffect(() => {
    const page = { only_rows: row ? [row] : [], only_troubled: onlyTroubled, skip, limit: ROWS_ON_A_PAGE };
    let timer: number | undefined;
    async function load(wanted: () => boolean) {
      const outcome = await askBatches({ type: 'get', batch, ...page }).then(
        (view) => ({ view }),
        (error) => ({ failure: toFailure(error) }),
      );
      if (!wanted()) return;
      setState(outcome);
      clearTimeout(timer);
      if ('view' in outcome && outcome.view.summary.status === 'running')
        timer = window.setTimeout(load, LOOK_EVERY, wanted);
    }
    const stop = keepFresh(load, ({ type }) => type === 'batch_changed' || type === 'run_changed', 300);
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [batch, onlyTroubled, skip, row]);
  return state;
}
