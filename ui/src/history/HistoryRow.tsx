import type { BatchSummary, FoundRun, RunKind } from '@protocol';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigation } from '../app/navigation';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { Row } from '../parts/Row';
import { Thumbnail } from '../parts/Thumbnail';
import { PlayButton } from '../play/PlayButton';
import { standingOf, tally } from '../sheets/words';
import { count, duration, facts, moment } from '../words/amounts';
import { isLive } from '../words/status';
import { stop } from './deeds';
import { givenValues } from './given';
import { listedStatus } from './listedStatus';
import { RunMenu } from './RunMenu';

const KINDS: Record<RunKind, string> = {
  task: 'Task',
  play: 'Script',
  rehearsal: 'Rehearsal',
  sign_in: 'Sign-in',
  recording: 'Recording',
};

function kindOf({ summary, started_by }: FoundRun): string {
  if (summary.imported) return 'Imported';
  if (!started_by) return KINDS[summary.kind];
  return started_by.type === 'schedule' ? 'Scheduled' : `Row ${started_by.row} of a sheet`;
}

type Props = { found: FoundRun; isEarlierTry?: boolean; children?: ReactNode };

export function HistoryRow({ found, isEarlierTry, children }: Props) {
  const { summary, site, excerpt } = found;
  const { go } = useNavigation();
  const { run, title, status, began, ended, steps, picture } = summary;
  const about = facts(
    givenValues(found),
    moment(began),
    isEarlierTry ? 'Earlier try' : kindOf(found),
    !isEarlierTry && site,
    steps > 0 && count(steps, 'step'),
    ended !== null && duration(ended - began),
  );
  return (
    <Row picture={<Thumbnail id={picture} />} title={title} about={about} onOpen={() => go({ screen: 'run', run })}>
      <Badge {...listedStatus(summary)} />
      <div className="history-play">
        {isLive(status) && (
          <Button small icon={Square} aria-description={title} onClick={() => stop(run)}>
            Stop
          </Button>
        )}
        {summary.has_script && !isLive(status) && (
          <PlayButton small script={{ type: 'run', value: run }} title={title}>
            Play again
          </PlayButton>
        )}
      </div>
      <RunMenu small of={summary} />
      {excerpt && (
        <p className="history-under history-excerpt soft one-line" dir="auto">
          {excerpt.before}
          <mark>{excerpt.found}</mark>
          {excerpt.after}
        </p>
      )}
      {children}
    </Row>
  );
}

/** Stands for all the rows of a sheet, of which `found` is the latest. */
export function SheetRow({ found: { summary, site }, sheet }: { found: FoundRun; sheet: BatchSummary }) {
  const { go } = useNavigation();
  return (
    <Row
      picture={<Thumbnail id={summary.picture} />}
      title={sheet.title}
      about={facts(moment(summary.began), 'Sheet', site, tally(sheet.counts))}
      onOpen={() => go({ screen: 'sheets', batch: sheet.batch })}
    >
      <Badge {...standingOf(sheet)} />
      <span className="history-sheet soft one-line" dir="auto">
        {sheet.source}
      </span>
    </Row>
  );
}
