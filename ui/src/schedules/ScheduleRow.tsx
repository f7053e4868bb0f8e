import type { Occurrence, ScheduleRequest, ScheduleView } from '@protocol';
import { ListOrdered, Pause, Pencil, Play, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { useAttempt } from '../engine/useAttempt';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { DeedDialog } from '../parts/DeedDialog';
import { MoreMenu } from '../parts/MoreMenu';
import { Problem } from '../parts/Problem';
import { RemoveDialog } from '../parts/RemoveDialog';
import { Row } from '../parts/Row';
import { ResultLink } from '../results/ResultLink';
import { count, facts } from '../words/amounts';
import { STATUSES } from '../words/status';
import { askSchedules } from './ask';
import { ScheduleDialog } from './ScheduleDialog';
import { isUnread } from './ScheduleNews';
import { ALERT_TONES, dayAndTime, HEALTH, particulars } from './words';
import './schedules.css';

const isUnseenChange = ({ unread, alerts }: Occurrence) =>
  unread && alerts.some(({ kind }) => kind === 'changed' || kind === 'new_rows');

export function ScheduleRow({ view }: { view: ScheduleView }) {
  const { id: schedule, plan, when, next, health, latest } = view;
  const [open, setOpen] = useState<'edit' | 'remove' | 'run'>();
  const [showsAll, setShowsAll] = useState(false);
  const { attempt, busy, failure } = useAttempt();
  const close = () => setOpen(undefined);
  const send = (request: ScheduleRequest) => () => attempt(() => askSchedules(request));
  const runNow = () => askSchedules({ type: 'run_now', schedule, wait: false });
  const isPaused = next === null;
  // A change that has not been seen comes before a later run that found none.
  const told = latest.find(isUnseenChange) ?? latest.find(({ status }) => status === 'succeeded');
  const worked = plan.target.type === 'script' ? told?.runs[0] : undefined;

  return (
    <Row title={plan.name} about={facts(when, next !== null && `Next: ${dayAndTime(next)}`)}>
      <span role="status">
        <span className="spoken">{plan.name}: </span>
        <Badge {...HEALTH[health]} />
      </span>
      <div className="buttons">
        {isPaused && (
          <Button small primary busy={busy} onClick={send({ type: 'resume', schedule })}>
            Resume
          </Button>
        )}
        {worked && !isPaused && <ResultLink run={worked} atChanges />}
        <Button
          small
          icon={Play}
          busy={busy || health === 'running'}
          aria-description={`Run ${plan.name} now`}
          onClick={() => health !== 'running' && (plan.allow_irreversible ? setOpen('run') : attempt(runNow))}
        >
          Run now
        </Button>
        <MoreMenu
          small
          of={plan.name}
          sections={[
            [
              [Pencil, 'Change…', () => setOpen('edit')],
              !isPaused && [Pause, 'Pause', send({ type: 'pause', schedule })],
              latest.length > 1 && [
                ListOrdered,
                `${showsAll ? 'Hide' : 'Show'} earlier runs`,
                () => setShowsAll(!showsAll),
              ],
            ],
            [[Trash2, 'Remove…', () => setOpen('remove')]],
          ]}
        />
      </div>
      <div className="schedule-details stack">
        <p className="soft two-lines" dir="auto">
          {particulars(plan)}
        </p>
        {view.consent_lapsed && (
          <p className="schedule-alert" data-tone="warning">
            What it plays has changed, so it may no longer do what cannot be undone. Change the schedule to allow that
            again.
          </p>
        )}
        {latest
          .filter((it, place) => showsAll || place === 0 || isUnread(it))
          .map((occurrence) => (
            <Ran key={`${occurrence.due} ${occurrence.runs}`} occurrence={occurrence} isPaused={isPaused} />
          ))}
        <Problem failure={failure} />
      </div>
      {open === 'edit' && <ScheduleDialog target={plan.target} editing={view} onClose={close} />}
      {open === 'run' && (
        <DeedDialog title={`Run “${plan.name}” now?`} deed="Run now" work={runNow} onClose={close}>
          <p>It may pay, order, send or delete without asking{!isPaused && ', and does so again at its next time'}.</p>
        </DeedDialog>
      )}
      {open === 'remove' && (
        <RemoveDialog name={plan.name} remove={() => askSchedules({ type: 'remove', schedule })} onClose={close}>
          It will not run again. What it plays is kept, and so are its runs and results.
        </RemoveDialog>
      )}
    </Row>
  );
}

function Ran({ occurrence, isPaused }: { occurrence: Occurrence; isPaused: boolean }) {
  const { due, missed, runs, status } = occurrence;
  const alerts = occurrence.alerts.filter(({ kind }) => isPaused || kind !== 'paused');
  const { go } = useNavigation();
  return (
    <div className="schedule-ran stack">
      <p className="buttons soft">
        {isUnread(occurrence) && <Badge tone="busy" label="New" />}
        {facts(dayAndTime(due), STATUSES[status].label, missed > 0 && `Also for ${count(missed, 'missed time')}`)}
        {runs.map((run, place) => (
          <button key={run} type="button" className="schedule-link" onClick={() => go({ screen: 'run', run })}>
            {runs.length > 1 ? `Run ${place + 1}` : 'Open run'}
          </button>
        ))}
      </p>
      {alerts.map(({ kind, text }) => (
        <p key={text} className="schedule-alert prose" data-tone={ALERT_TONES[kind]} dir="auto">
          {text}
        </p>
      ))}
    </div>
  );
}
