import type { BatchSummary, FoundRun } from '@protocol';
import { type Place, useNavigation } from '../app/navigation';
import { standingOf } from '../sheets/words';
import type { Tone } from '../words/status';
import { isRunChange, useHistory } from './ask';
import { FOLDED } from './filter';
import { givenValues } from './given';
import { listedStatus } from './listedStatus';
import { useSheets } from './useSheets';
import './Recent.css';

type Entry = { key: string; title: string; values?: string; label: string; tone: Tone; asks: boolean; place: Place };

/** The latest runs, in the sidebar. */
export function Recent() {
  const { place: shown, go } = useNavigation();
  const { value: runs = [] } = useHistory({ type: 'find', filter: FOLDED, limit: 10 }, isRunChange);
  const sheetOf = useSheets(runs);
  const entries = runs.map((found) => toEntry(found, sheetOf(found)));
  const current = (shown.screen === 'run' && shown.run) || ('batch' in shown && shown.batch);
  return (
    <section className="sidebar-recent" aria-label="Recent">
      {entries.length > 0 && <h2>Recent</h2>}
      {entries.map(({ key, title, values, label, tone, place }) => (
        <button
          key={key}
          type="button"
          className="sidebar-link"
          aria-current={key === current && 'page'}
          title={`${label}: ${title}`}
          onClick={() => go(place)}
        >
          <span className="sidebar-dot" data-tone={tone} role="img" aria-label={label} />
          <span className="recent-words">
            <span className={values ? 'one-line' : 'two-lines'} dir="auto">
              {title}
            </span>
            {values && <span className="soft one-line">{values}</span>}
          </span>
        </button>
      ))}
      <p className="spoken" role="status">
        {entries.flatMap(({ title, asks }) => (asks ? [`${title} needs you.`] : [])).join(' ')}
      </p>
    </section>
  );
}

function toEntry(found: FoundRun, sheet: BatchSummary | undefined): Entry {
  const { summary } = found;
  const { run, title, asks } = summary;
  if (!sheet)
    return {
      key: run,
      title,
      values: givenValues(found),
      asks,
      ...listedStatus(summary),
      place: { screen: 'run', run },
    };
  const { batch } = sheet;
  const standing = asks ? listedStatus(summary) : standingOf(sheet);
  return { key: batch, title: `Sheet: ${sheet.title}`, asks, ...standing, place: { screen: 'sheets', batch } };
}
