import type { ScheduleAlertKind, ScheduleHealth, SchedulePlan } from '@protocol';
import { facts } from '../words/amounts';
import type { Tone } from '../words/status';
import { givenInShort } from '../words/values';

export const HEALTH: Record<ScheduleHealth, { label: string; tone: Tone }> = {
  not_run_yet: { label: 'Not run yet', tone: 'quiet' },
  running: { label: 'Running', tone: 'busy' },
  good: { label: 'Worked last time', tone: 'good' },
  stopped: { label: 'Stopped last time', tone: 'quiet' },
  failing: { label: 'Failed last time', tone: 'bad' },
  needs_user: { label: 'Needs you', tone: 'warning' },
  paused: { label: 'Paused', tone: 'quiet' },
  paused_by_failures: { label: 'Paused by failures', tone: 'bad' },
};

export const ALERT_TONES: Record<ScheduleAlertKind, Tone> = {
  paused: 'bad',
  needs_user: 'warning',
  failed: 'bad',
  unchecked: 'warning',
  condition: 'good',
  new_rows: 'good',
  changed: 'good',
};

const COMING = new Intl.DateTimeFormat('en', {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
});

/** On the computer's clock, and in the same hours as a timetable. */
export function dayAndTime(at: number): string {
  return COMING.format(at);
}

/** What it is given, watches for and may do. */
export function particulars(plan: SchedulePlan): string {
  const { params, sign_ins, watch, allow_irreversible, allow_repair } = plan;
  const watched = [watch.changes && 'changes', watch.new_rows && 'new rows', watch.condition && `“${watch.condition}”`];
  return facts(
    givenInShort(params),
    sign_ins && (sign_ins.length > 0 ? `Signed in as ${sign_ins.join(', ')}` : 'Signed out'),
    watched.some(Boolean) && `Watches for ${watched.filter(Boolean).join(', ')}`,
    allow_irreversible && 'May do what cannot be undone',
    allow_repair && 'May use the model',
  );
}
