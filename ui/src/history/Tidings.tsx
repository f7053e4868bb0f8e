import { useEffect, useRef } from 'react';
import { useNavigation } from '../app/navigation';
import { Button } from '../parts/Button';
import { Notice } from '../parts/Notice';
import { ScheduleNews } from '../schedules/ScheduleNews';
import { askHistory, useHistory } from './ask';
import { restore } from './deeds';
import { type News, orTell, tell, useNews } from './news';
import './Tidings.css';

/** As long as the engine keeps a deleted run. */
const UNDO_FOR = 10 * 60_000;
const GOOD_NEWS_FOR = 12_000;

/** In front of every screen: trouble with the history, news of schedules, and what has just been done to a run. */
export function Tidings() {
  const news = useNews();
  return (
    <aside className="tidings stack" aria-label="Messages" aria-live="polite">
      <Trouble />
      <ScheduleNews />
      {news && <Told news={news} />}
    </aside>
  );
}

function Trouble() {
  const { place } = useNavigation();
  const { value: trouble } = useHistory({ type: 'get_trouble' });
  if (trouble?.type === 'mended') {
    const dismiss = () => orTell('That did not work', () => askHistory({ type: 'dismiss_trouble' }));
    return (
      <Notice tone="warning" title="Errand has repaired its history">
        <p className="prose">{trouble.value}</p>
        <div className="buttons">
          <Button small onClick={dismiss}>
            Got it
          </Button>
        </div>
      </Notice>
    );
  }
  // These screens say it themselves.
  if (!trouble || ['history', 'results', 'settings'].includes(place.screen)) return null;
  return (
    <Notice tone="bad" title="Nothing can run for now">
      <p className="prose">{trouble.value.message}</p>
    </Notice>
  );
}

function Told({ news }: { news: News }) {
  const { tone, title, lines = [], deleted } = news;
  const undo = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // What had the keyboard has gone with the run.
    undo.current?.focus();
    if (!news.deleted && news.tone !== 'good') return;
    const timer = setTimeout(() => tell(undefined), news.deleted ? UNDO_FOR : GOOD_NEWS_FOR);
    return () => clearTimeout(timer);
  }, [news]);

  function leave(then: () => unknown) {
    document.querySelector('main')?.focus();
    then();
  }

  return (
    <Notice tone={tone} title={title}>
      {lines.length > 0 && <p className="soft prose">{lines.join('\n')}</p>}
      {tone !== 'busy' && (
        <div className="buttons">
          {deleted && (
            <Button ref={undo} small primary onClick={() => leave(() => restore(deleted))}>
              Undo
            </Button>
          )}
          <Button small onClick={() => leave(() => tell(undefined))}>
            Close
          </Button>
        </div>
      )}
    </Notice>
  );
}
