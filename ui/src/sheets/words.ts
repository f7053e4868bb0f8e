import type { BatchRow, BatchSummary, Notation, RowCounts, RowSource, RowUnderWay } from '@protocol';
import { count, facts } from '../words/amounts';
import { STATUSES, type Tone } from '../words/status';

type Standing = { label: string; tone: Tone };

export const NOTATIONS: Record<Notation, string> = {
  day_first: 'day first',
  month_first: 'month first',
  decimal_point: 'decimal point',
  decimal_comma: 'decimal comma',
};

export const needsUser = ({ question, inquiry }: RowUnderWay) => question !== null || inquiry !== null;

export function nameOf(source: RowSource): string {
  if (source.type === 'file') return source.value.split(/[\\/]/).at(-1) ?? source.value;
  return source.type === 'text' ? 'Pasted rows' : 'An earlier result';
}

export function standingOf({ status, counts }: BatchSummary): Standing {
  if (status === 'succeeded' && counts.marked_done > 0) return { label: 'Settled', tone: 'quiet' };
  if (status === 'needs_user') return { label: 'Needs you', tone: 'warning' };
  if (status === 'failed' && counts.succeeded > 0) return { label: 'Partly done', tone: 'warning' };
  return STATUSES[status];
}

export function standingOfRow({ status, to_check, marked_done }: BatchRow): Standing {
  if (marked_done) return { label: status ? 'Done by you' : 'Left out', tone: 'quiet' };
  if (to_check) return { label: 'Check on the site', tone: 'warning' };
  return status ? STATUSES[status] : { label: 'Waiting', tone: 'quiet' };
}

export function tally({ all, succeeded, failed, to_check, marked_done, left_out }: RowCounts): string {
  return facts(
    `${succeeded.toLocaleString('en')} of ${count(all, 'row')} done`,
    marked_done > left_out && `${marked_done - left_out} done by you`,
    left_out > 0 && `${left_out} left out`,
    failed > 0 && `${failed} failed`,
    to_check > 0 && `${to_check} to check`,
  );
}

/** Rising numbers, with those that follow each other as ranges: "4, 7–9". */
export function inRanges(rows: number[]): string {
  const firsts = rows.filter((row, at) => rows[at - 1] !== row - 1);
  const lasts = rows.filter((row, at) => rows[at + 1] !== row + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}–${lasts[at]}`)).join(', ');
}

export function timeLeft(seconds: number): string {
  if (seconds < 55) return `About ${Math.max(5, Math.ceil(seconds / 5) * 5)} seconds left`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 90) return `About ${count(minutes, 'minute')} left`;
  return `About ${count(Math.round(minutes / 30) / 2, 'hour')} left`;
}
