import type { BatchId, BatchView, RowCounts, SentChoice } from '@protocol';
import { FileDown, FileText, Play, RefreshCw, Square, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { chooseSavePath } from '../engine/fileDialog';
import { useAttempt } from '../engine/useAttempt';
import { orTell, tell } from '../history/news';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { DeedDialog } from '../parts/DeedDialog';
import { MoreMenu } from '../parts/MoreMenu';
import { Notice } from '../parts/Notice';
import { Problem } from '../parts/Problem';
import { ScreenColumn, ScreenHeader } from '../parts/Screen';
import { count, facts, moment } from '../words/amounts';
import { isLive, STATUSES } from '../words/status';
import { askBatches, useBatch } from './ask';
import { BatchRows } from './BatchRows';
import { SiteButton } from './SiteButton';
import { UnderWay } from './UnderWay';
import { needsUser, standingOf, tally, timeLeft } from './words';

export function BatchScreen({ batch }: { batch: BatchId }) {
  const [page, setPage] = useState({ onlyTroubled: false, skip: 0 });
  const { view, failure } = useBatch(batch, page);
  return (
    <ScreenColumn wide back={['All sheets', { screen: 'sheets' }]}>
      <Problem failure={failure} />
      {view && (
        <>
          <Header view={view} />
          <Progress view={view} />
          <UnderWay rows={view.under_way} offersAll />
          <BatchRows view={view} page={page} onPage={setPage} />
        </>
      )}
    </ScreenColumn>
  );
}

function Header({ view: { summary, under_way } }: { view: BatchView }) {
  const { go } = useNavigation();
  const { batch, title, source, began, status } = summary;
  const [isDeleting, setDeleting] = useState(false);
  const remove = () => askBatches({ type: 'delete', batch }).then(() => go({ screen: 'sheets' }));

  const save = (ending: 'xlsx' | 'csv') => () =>
    orTell('The results were not saved', async () => {
      const name = `${source.replace(/\.\w+$/, '')} results.${ending}`;
      const chosen = await chooseSavePath({ title: 'Save the results', name });
      if (chosen === undefined) return;
      await askBatches({ type: 'save', batch, path: chosen });
      tell({ tone: 'good', title: 'Saved', lines: [chosen] });
    });

  const actions = (
    <>
      <span role="status">
        <Badge {...(under_way.some(needsUser) ? STATUSES.paused : standingOf(summary))} />
      </span>
      <Button primary={status === 'succeeded'} icon={FileDown} onClick={save('xlsx')}>
        Save for Excel…
      </Button>
      <MoreMenu
        of={title}
        sections={[
          [[FileText, 'Save as CSV…', save('csv')]],
          [!isLive(status) && [Trash2, 'Delete…', () => setDeleting(true)]],
        ]}
      />
    </>
  );
  return (
    <>
      <ScreenHeader title={title} lead={facts(moment(began), source)} actions={actions} />
      {isDeleting && (
        <DeedDialog
          risky
          title="Delete this sheet’s results?"
          deed="Delete"
          work={remove}
          onClose={() => setDeleting(false)}
        >
          <p>
            Errand will no longer know which of these rows are done. Your file stays, and so do the runs in History.
          </p>
        </DeedDialog>
      )}
    </>
  );
}

function Progress({ view }: { view: BatchView }) {
  const { go } = useNavigation();
  const { attempt, busy, failure } = useAttempt();
  const { summary, halt, went_on, retriable, seconds_left, is_stopping } = view;
  const { batch, counts } = summary;
  const live = isLive(summary.status);
  const waits = view.under_way.some(needsUser);
  const retry_failed = counts.waiting === 0;
  const goOn = (already_sent: SentChoice | null) =>
    attempt(() => askBatches({ type: 'go_on', batch, retry_failed, already_sent }));
  return (
    <>
      <section className="batch-progress card" aria-label="Progress">
        <div>
          <p>
            <strong>{tally(counts)}</strong>
          </p>
          <p className="soft">
            {is_stopping
              ? 'Stopping. A row that has sent its change gets a moment to finish.'
              : !waits && seconds_left !== null && timeLeft(seconds_left)}
          </p>
        </div>
        <div className="buttons">
          {live && (
            <Button
              icon={Square}
              busy={busy || is_stopping}
              onClick={() => attempt(() => askBatches({ type: 'stop', batch }))}
            >
              Stop
            </Button>
          )}
          {!live && !went_on && retriable > 0 && counts.waiting === 0 && (
            <Button icon={RefreshCw} busy={busy} onClick={() => goOn(null)}>
              Retry {count(retriable, 'failed row')}
            </Button>
          )}
          {!live && !went_on && counts.waiting > 0 && (
            <Button primary icon={Play} busy={busy} onClick={() => goOn(null)}>
              Go on with {count(counts.waiting, 'row')}
            </Button>
          )}
          {went_on && (
            <Button onClick={() => go({ screen: 'sheets', batch: went_on })}>See where these rows went on</Button>
          )}
        </div>
        <Bar counts={counts} />
      </section>
      {failure?.code === 'needs_user' ? (
        <Notice tone="warning" role="alert" title="Some of these rows have been sent since">
          <p className="prose">{failure.message}</p>
          <div className="buttons">
            <Button small primary onClick={() => goOn('skip')}>
              Leave them out
            </Button>
            <Button small onClick={() => goOn('play')}>
              Play them anyway
            </Button>
          </div>
        </Notice>
      ) : (
        <Problem failure={failure ?? (halt?.code === 'stopped' ? null : halt)} />
      )}
      {counts.to_check > 0 && (
        <Notice tone="warning" title={`${count(counts.to_check, 'row')} may have sent a change`}>
          <p className="soft">
            Errand never does such a row again by itself. Look on the site. If it arrived, use “Mark as done”, and only
            otherwise “Do again”.
          </p>
          <div className="buttons">
            {view.sites_to_check.map((site) => (
              <SiteButton key={site} site={site} />
            ))}
          </div>
        </Notice>
      )}
    </>
  );
}

function Bar({ counts: { all, succeeded, failed, to_check, marked_done, running, waiting } }: { counts: RowCounts }) {
  const parts = { good: succeeded, quiet: marked_done, warning: to_check, bad: failed, busy: running };
  return (
    <div
      className="batch-bar"
      role="progressbar"
      aria-label="Rows played"
      aria-valuemax={all}
      aria-valuenow={all - running - waiting}
    >
      {Object.entries(parts).map(([tone, rows]) => (
        <span key={tone} data-tone={tone} style={{ width: `${(100 * rows) / all}%` }} />
      ))}
    </div>
  );
}
