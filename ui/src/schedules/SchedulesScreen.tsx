import type { ScheduleRequest, ScheduleView } from '@protocol';
import { CalendarClock, Plus } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useHasTray } from '../engine/tray';
import { useAttempt } from '../engine/useAttempt';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { Empty } from '../parts/Empty';
import { Problem } from '../parts/Problem';
import { Row, Rows } from '../parts/Row';
import { Screen, Section } from '../parts/Screen';
import { Tick } from '../parts/Tick';
import { AddDialog } from './AddDialog';
import { askSchedules, useSchedules } from './ask';
import { markRead } from './ScheduleNews';
import { ScheduleRow } from './ScheduleRow';

const IN_TRAY = 'When you close the window, Errand stays in the tray to run them.';
const NO_TRAY = 'On this computer they run only while this window is open. It may be minimised.';
const CATCHING_UP = 'A schedule that missed its time runs once as soon as it can.';

export function SchedulesScreen() {
  const { value: view, failure } = useSchedules({ type: 'list', of: null });
  const { attempt, failure: refusal } = useAttempt();
  const [isAdding, setAdding] = useState(false);
  const hasTray = useHasTray();
  const send = (request: ScheduleRequest) => attempt(() => askSchedules(request));
  useReadOnLeaving(view?.schedules ?? []);
  const isEmpty = view?.schedules.length === 0 && view.unreadable.length === 0;
  const add = (
    <Button primary icon={Plus} onClick={() => setAdding(true)}>
      Add a schedule
    </Button>
  );

  return (
    <Screen title="Schedules" lead="What Errand plays by itself, at set times." actions={view && !isEmpty && add}>
      <Problem failure={failure ?? refusal} />
      {isEmpty && (
        <div className="card">
          <Empty
            icon={CalendarClock}
            title="No schedules yet"
            text="Have a skill played every morning, and hear when a price drops or something new appears."
          >
            {add}
          </Empty>
        </div>
      )}
      {view && !isEmpty && (
        <Rows>
          {view.schedules.map((schedule) => (
            <ScheduleRow key={schedule.id} view={schedule} />
          ))}
          {view.unreadable.map(({ id, problem }) => (
            <Row key={id} title={`Schedule ${id}`} about={problem.message}>
              <Badge tone="bad" label="Cannot be read" />
              <Button small onClick={() => send({ type: 'remove', schedule: id })}>
                Remove
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      {view && hasTray !== undefined && (
        <Section title="When they run" lead={`${hasTray ? IN_TRAY : NO_TRAY} ${CATCHING_UP}`}>
          <Tick
            label="Start Errand when I sign in to this computer"
            value={view.starts_at_sign_in}
            onChange={(on) => send({ type: 'start_at_sign_in', on })}
          />
        </Section>
      )}
      {isAdding && <AddDialog onClose={() => setAdding(false)} />}
    </Screen>
  );
}

/** Not on arrival: the window may rest on this screen with no one there. What cannot be marked is told again. */
function useReadOnLeaving(views: ScheduleView[]) {
  const shown = useRef(views);
  shown.current = views;
  useEffect(() => () => void markRead(shown.current).catch(() => {}), []);
}
