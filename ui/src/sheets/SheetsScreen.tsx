import { Plus, Sheet } from 'lucide-react';
import { useNavigation } from '../app/navigation';
import { useDrops } from '../engine/useDrops';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { Empty } from '../parts/Empty';
import { Problem } from '../parts/Problem';
import { Row, Rows } from '../parts/Row';
import { Screen } from '../parts/Screen';
import { facts, moment } from '../words/amounts';
import { useBatchList } from './ask';
import { BatchScreen } from './BatchScreen';
import { useDraft, useNewSheet } from './draft';
import { NewSheetScreen } from './NewSheetScreen';
import { nameOf, standingOf, tally } from './words';
import './sheets.css';

export function SheetsScreen() {
  const { place } = useNavigation();
  if (place.screen === 'sheets' && place.batch) return <BatchScreen batch={place.batch} />;
  return place.screen === 'sheets' && place.isNew ? <NewSheetScreen /> : <Batches />;
}

function Batches() {
  const { go } = useNavigation();
  const { value: batches, failure } = useBatchList(({ type }) => type === 'run_changed');
  const draft = useDraft();
  const begin = useNewSheet();
  useDrops((path) => begin({ source: { type: 'file', value: path } }));
  const add = (
    <Button primary={!draft.source} icon={Plus} onClick={() => begin({})}>
      New sheet
    </Button>
  );

  return (
    <Screen
      title="Sheets"
      lead="Play a skill once for each row of a spreadsheet, and get the results beside the rows."
      actions={(batches?.length !== 0 || draft.source) && add}
    >
      <Problem failure={failure} />
      {draft.source && (
        <Rows>
          <Row title="The sheet that you were making ready" about={facts(draft.script?.title, nameOf(draft.source))}>
            <Button small primary onClick={() => go({ screen: 'sheets', isNew: true })}>
              Go on with it
            </Button>
          </Row>
        </Rows>
      )}
      {batches?.length === 0 && !draft.source && (
        <div className="card">
          <Empty
            icon={Sheet}
            title="No sheets yet"
            text="Fill in a form for each of 50 customers, or look up 500 prices. Drop a CSV or Excel file here to begin."
          >
            {add}
          </Empty>
        </div>
      )}
      {batches && batches.length > 0 && (
        <Rows>
          {batches.map((summary) => (
            <Row
              key={summary.batch}
              title={summary.title}
              about={facts(summary.source, tally(summary.counts), moment(summary.began))}
              onOpen={() => go({ screen: 'sheets', batch: summary.batch })}
            >
              <Badge {...standingOf(summary)} />
            </Row>
          ))}
        </Rows>
      )}
    </Screen>
  );
}
