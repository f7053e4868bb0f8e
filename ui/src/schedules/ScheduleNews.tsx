import type { Occurrence, ScheduleView } from '@protocol';
import { useNavigation } from '../app/navigation';
import { orTell } from '../history/news';
import { Button } from '../parts/Button';
import { Notice } from '../parts/Notice';
import { count, facts } from '../words/amounts';
import { askSchedules, useSchedules } from './ask';
import { ALERT_TONES, dayAndTime } from './words';

export const isUnread = ({ unread, alerts }: Occurrence) => unread && alerts.length > 0;

export function markRead(views: ScheduleView[]) {
  const mark = ({ id, latest }: ScheduleView) =>
    askSchedules({ type: 'mark_read', schedule: id, due: latest.filter(isUnread).map(({ due }) => due) });
  return Promise.all(views.filter(({ news }) => news !== null).map(mark));
}

/** What schedules have to tell. It stays until it is seen, since a notification may be missed or never shown. */
export function ScheduleNews() {
  const { place, go } = useNavigation();
  const views = useSchedules({ type: 'list', of: null }).value?.schedules ?? [];
  const unread = views.flatMap(({ id, news, latest }) => latest.filter(isUnread).map((ran) => ({ id, news, ...ran })));
  const [newest] = unread.sort((one, other) => other.due - one.due);
  const [alert] = newest?.alerts ?? [];
  if (!newest?.news || !alert || place.screen === 'schedules') return null;

  const dismiss = () => {
    if (unread.length === 1) document.querySelector('main')?.focus();
    orTell('That did not work', () => askSchedules({ type: 'mark_read', schedule: newest.id, due: [newest.due] }));
  };

  return (
    <Notice tone={ALERT_TONES[alert.kind]} title={newest.news}>
      <p className="two-lines" dir="auto">
        {alert.text}
      </p>
      <p className="soft">
        {facts(dayAndTime(newest.due), unread.length > 1 && count(unread.length - 1, 'more message'))}
      </p>
      <div className="buttons">
        <Button small primary onClick={() => go({ screen: 'schedules' })}>
          Open Schedules
        </Button>
        <Button small onClick={dismiss}>
          Got it
        </Button>
      </div>
    </Notice>
  );
}
