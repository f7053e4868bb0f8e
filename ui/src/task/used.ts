import type { RunHead, Tally } from '@protocol';
import { clock, count, dollars, duration } from '../words/amounts';
import { isByHand, isLent, isLive, isScripted } from '../words/status';

export function rowCount({ count: rows, of }: Tally): string {
  return of !== null && rows <= of ? `${rows.toLocaleString('en')} of ${count(of, 'row')}` : count(rows, 'row');
}

/** What a run has used, and while it runs, of how much. */
export function used({ origin, usage, limits, worked, status, rows }: RunHead, now: number): (string | false)[] {
  const live = isLive(status);
  const time = worked.before + (worked.since === null ? 0 : now - worked.since);
  const most = live ? limits : null;
  const requests = `model asked ${count(usage.model_calls, 'time')}${most ? ` (at most ${most.steps})` : ''}`;
  const isAsked = usage.model_calls > 0 || (origin.kind === 'task' && live);
  return [
    rows.count > 0 && rowCount(rows),
    !isScripted(origin) && (isLent(origin) ? 'another agent' : isAsked ? requests : 'no model'),
    // The clock stands while the user works the browser.
    !isByHand(origin) &&
      (most ? `${clock(time)} of ${clock(most.minutes * 60_000)}` : live ? clock(time) : duration(time)),
    // A model with no known price has no cost to show, and no limit on it.
    usage.cost > 0 && (most ? `${dollars(usage.cost)} of ${dollars(most.cost)}` : dollars(usage.cost)),
  ];
}
