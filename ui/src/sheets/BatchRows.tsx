import type { BatchId, BatchRow, BatchView } from '@protocol';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { DeedDialog } from '../parts/DeedDialog';
import { Table } from '../parts/Table';
import { isLive } from '../words/status';
import { inShort } from '../words/values';
import { askBatches, ROWS_ON_A_PAGE } from './ask';
import { MarkButton } from './MarkButton';
import { Headings, Values } from './PreviewTable';
import { SiteButton } from './SiteButton';
import { standingOfRow } from './words';
import '../parts/Segments.css';

type Page = { onlyTroubled: boolean; skip: number };

export function BatchRows({ view, page, onPage }: { view: BatchView; page: Page; onPage: (page: Page) => void }) {
  const { go } = useNavigation();
  const [redoing, setRedoing] = useState<BatchRow>();
  const { rows, params, listed, summary } = view;
  const canRedo = !isLive(summary.status) && !view.went_on;
  const turn = (pages: number) => onPage({ ...page, skip: page.skip + pages * ROWS_ON_A_PAGE });

  const line = (row: BatchRow) => {
    const { run } = row;
    return (
      <tr key={row.row}>
        <td className="soft">{row.row}</td>
        <Values names={params} params={row.params} />
        <td>
          <Badge {...standingOfRow(row)} />
          {row.sent_by !== null && !row.marked_done && (
            <p className="soft two-lines">
              Earlier, by <bdi>{row.sent_by}</bdi>
            </p>
          )}
        </td>
        <td>
          {row.error ? (
            <p className="batch-error">{row.error.message}</p>
          ) : (
            <span className="two-lines">
              <bdi>{row.marked_done ? 'Errand leaves it out.' : inShort(row.result)}</bdi>
            </span>
          )}
        </td>
        <td className="batch-moves">
          <div>
            {canRedo && <MarkButton batch={summary.batch} row={row} />}
            {run && (
              <Button small aria-label={`Open the run of row ${row.row}`} onClick={() => go({ screen: 'run', run })}>
                Open
              </Button>
            )}
            {row.to_check && canRedo && (
              <Button small aria-label={`Do again row ${row.row}`} onClick={() => setRedoing(row)}>
                Do again…
              </Button>
            )}
          </div>
        </td>
      </tr>
    );
  };

  return (
    <section className="stack" aria-label="Rows">
      <div className="buttons">
        <fieldset className="segments" aria-label="Show">
          {[false, true].map((onlyTroubled) => (
            <button
              key={String(onlyTroubled)}
              type="button"
              aria-pressed={page.onlyTroubled === onlyTroubled}
              onClick={() => onPage({ onlyTroubled, skip: 0 })}
            >
              {onlyTroubled ? 'Problems' : 'All rows'}
            </button>
          ))}
        </fieldset>
        {page.skip > 0 && (
          <Button small onClick={() => turn(-1)}>
            Earlier rows
          </Button>
        )}
        {page.skip + ROWS_ON_A_PAGE < listed && (
          <Button small onClick={() => turn(1)}>
            Later rows
          </Button>
        )}
        {rows.length > 0 && listed > rows.length && (
          <span className="soft">
            {page.skip + 1} to {page.skip + rows.length} of {listed}
          </span>
        )}
      </div>
      {listed === 0 ? (
        <p className="soft">No row has had a problem.</p>
      ) : (
        <Table
          label="The rows and their results"
          className="sheet-table"
          head={
            <>
              <Headings names={params} />
              <th>Status</th>
              <th>Result</th>
              <th>
                <span className="spoken">What to do</span>
              </th>
            </>
          }
        >
          {rows.map(line)}
        </Table>
      )}
      {redoing && <RedoDialog batch={summary.batch} row={redoing} onClose={() => setRedoing(undefined)} />}
    </section>
  );
}

function RedoDialog({ batch, row: { row, site }, onClose }: { batch: BatchId; row: BatchRow; onClose: () => void }) {
  const redo = () => askBatches({ type: 'redo', batch, row });
  return (
    <DeedDialog risky title={`Do row ${row} again?`} deed="Do it again" work={redo} onClose={onClose}>
      <p>It may already have sent its change, such as a form or an order. If it has, the site will get it twice.</p>
      <div className="buttons">{site && <SiteButton site={site} />}</div>
    </DeedDialog>
  );
}
