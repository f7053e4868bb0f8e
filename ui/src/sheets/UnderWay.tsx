import type { RowUnderWay, RunId } from '@protocol';
import { useRef } from 'react';
import { useNavigation } from '../app/navigation';
import { ConsentCard } from '../consent/ConsentCard';
import { Button } from '../parts/Button';
import { Mark } from '../parts/Mark';
import { Row, Rows } from '../parts/Row';
import { askBatches } from './ask';

/** The rows that are being played. One question is shown at a time, and it stays until it is answered. */
export function UnderWay({ rows, offersAll }: { rows: RowUnderWay[]; offersAll?: boolean }) {
  const { go } = useNavigation();
  const shown = useRef<RunId>(undefined);
  const asking = rows.find(({ run, question }) => question && run === shown.current) ?? rows.find((it) => it.question);
  shown.current = asking?.run;
  if (rows.length === 0) return null;
  return (
    <>
      {asking && <RowQuestion {...asking} offersAll={offersAll} />}
      <Rows>
        {rows.map(({ row, run, step, question, inquiry }) => (
          <Row
            key={run}
            picture={<Mark tone={question || inquiry ? 'warning' : 'busy'} />}
            title={`Row ${row}`}
            about={inquiry ? `Needs you: ${inquiry.text}` : question ? 'Waits for your answer' : (step ?? 'Starting')}
          >
            <Button small primary={inquiry !== null} onClick={() => go({ screen: 'run', run })}>
              {inquiry ? 'Answer' : 'Watch'}
            </Button>
          </Row>
        ))}
      </Rows>
    </>
  );
}

function RowQuestion({ row, run, question, can_allow_all, offersAll }: RowUnderWay & { offersAll?: boolean }) {
  if (!question) return null;
  const allow = () => askBatches({ type: 'allow_for_all', run, question: question.id });
  const allowAll = offersAll && can_allow_all ? allow : undefined;
  return <ConsentCard key={`${run} ${question.id}`} run={run} question={question} row={{ number: row, allowAll }} />;
}
