import type { RunFilter, Status } from '@protocol';

export const OUTCOMES = {
  any: { label: 'Any status', statuses: [] },
  live: { label: 'Under way', statuses: ['running', 'paused'] },
  done: { label: 'Done', statuses: ['succeeded'] },
  failed: { label: 'Failed or gave up', statuses: ['failed', 'gave_up', 'over_budget'] },
  needed: { label: 'Needed you', statuses: ['needs_user'] },
  stopped: { label: 'Stopped', statuses: ['stopped'] },
  interrupted: { label: 'Interrupted', statuses: ['interrupted'] },
} satisfies Record<string, { label: string; statuses: Status[] }>;

/** `days` counts back from today, which is one of them. */
export const PERIODS = {
  any: { label: 'Any time', days: null },
  today: { label: 'Today', days: 1 },
  week: { label: 'Last 7 days', days: 7 },
  month: { label: 'Last 30 days', days: 30 },
  between: { label: 'Between dates…', days: null },
};

/** The filter as it is chosen. The dates are year-month-day, or empty. */
export type Chosen = {
  text: string;
  outcome: keyof typeof OUTCOMES;
  site: string;
  period: keyof typeof PERIODS;
  first: string;
  last: string;
};

export const NOTHING_CHOSEN: Chosen = { text: '', outcome: 'any', site: '', period: 'any', first: '', last: '' };

export function narrows({ text, outcome, site, period }: Chosen): boolean {
  return text.trim() !== '' || outcome !== 'any' || site !== '' || period !== 'any';
}

export function toFilter({ text, outcome, site, period, first, last }: Chosen): RunFilter {
  const { days } = PERIODS[period];
  const dates =
    period === 'between'
      ? { from: midnight(new Date(`${first}T12:00`), 0), before: midnight(new Date(`${last}T12:00`), 1) }
      : { from: days === null ? null : midnight(new Date(), 1 - days), before: null };
  return {
    text,
    statuses: OUTCOMES[outcome].statuses,
    site: site || null,
    pinned: null,
    among: null,
    folded: false,
    ...dates,
  };
}

/** All runs, but only one for each sheet, and none that a rerun has taken the place of. */
export const FOLDED: RunFilter = { ...toFilter(NOTHING_CHOSEN), folded: true };

/** By the calendar, since not every day has 24 hours. */
function midnight(day: Date, daysLater: number): number | null {
  const at = new Date(day.getFullYear(), day.getMonth(), day.getDate() + daysLater).getTime();
  return Number.isNaN(at) ? null : at;
}
